"""Find the pieces of a Python program."""

import ast
import itertools
import re
from collections.abc import Iterator, Sequence

from judge.engine.edits.dialects import RANGES
from judge.engine.edits.edit import NotEditable, Span
from judge.engine.edits.pieces import Piece, Role, characters_before

# Between two operands stand only brackets, comments and the operator.
OPERATOR = re.compile(r"(?:[\s()\\]|#.*)*+(not\s+in|is\s+not|and|or|in|is|(?:\*\*|//|<<|>>|\S)=?)")
SCOPES = (ast.Module, ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
DROPPABLE = (ast.Expr, ast.Assign, ast.AugAssign, ast.Return, ast.Break, ast.Continue, ast.Delete)
SUMMABLE = (ast.Name, ast.Attribute, ast.Subscript, ast.Call)
ARITHMETIC = (ast.Add, ast.Sub, ast.Mult, ast.FloorDiv, ast.Mod)
ORDERINGS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)
UNREAD_FIELDS = {"annotation", "returns", "decorator_list", "format_spec", "pattern"}


class PythonPieces:
    def __init__(self, source: str) -> None:
        self._source, self._characters = source, characters_before(source)
        self._line_bytes = [0, *itertools.accumulate(map(len, source.encode().splitlines(keepends=True)))]

    def __iter__(self) -> Iterator[Piece]:
        try:
            return self._walk(ast.parse(self._source), ())
        except SyntaxError as error:
            raise NotEditable(f"Line {error.lineno} could not be parsed: {error.msg}.") from None

    def _walk(self, node: ast.AST, names: tuple[str, ...]) -> Iterator[Piece]:
        if isinstance(node, ast.FormattedValue) and not self._is_where_it_says(node.value):
            return
        if isinstance(node, SCOPES):
            names = tuple(dict.fromkeys(_variables(node)))
        yield from self._pieces(node, names)
        for field, value in ast.iter_fields(node):
            for child in value if isinstance(value, list) else [value]:
                is_callee = field == "func" and isinstance(child, ast.Name)
                if isinstance(child, ast.AST) and field not in UNREAD_FIELDS and not is_callee:
                    yield from self._walk(child, names)

    def _pieces(self, node: ast.AST, names: tuple[str, ...]) -> Iterator[Piece]:
        is_docstring = isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant)
        if isinstance(node, DROPPABLE) and not is_docstring:
            yield Piece(Role.STATEMENT, self._span(node))
        match node:
            case ast.BinOp(left):
                yield Piece(Role.BINARY, self._span(node), self._operator_after(left))
            case ast.BoolOp(_, values):
                yield from self._chain(Role.BINARY, node, values)
            case ast.Compare(left, operators, others):
                yield from self._chain(Role.LINK if len(others) > 1 else Role.BINARY, node, [left, *others])
                if isinstance(operators[-1], ORDERINGS):
                    yield from self._bounds(others[-1])
            case ast.AugAssign(target):
                yield Piece(Role.UPDATE, self._span(node), self._operator_after(target))
            case ast.UnaryOp(ast.Not() | ast.USub() as sign):
                span = self._span(node)
                yield Piece(Role.NEGATED, span, Span(span.start, span.start + (3 if isinstance(sign, ast.Not) else 1)))
            case ast.Call(ast.Name(name) | ast.Attribute(_, name) as callee, arguments):
                plain = not node.keywords and not any(isinstance(it, ast.Starred) for it in arguments)
                end, parts = self._span(callee).end, tuple(map(self._span, arguments))
                # Spans leave out an argument's own brackets.
                plain &= all(self._source[a.end : b.start].strip() == "," for a, b in itertools.pairwise(parts))
                yield Piece(Role.CALL, self._span(node), Span(end - len(name), end), parts if plain else ())
                yield from self._bounds(*arguments if name in RANGES else ())
            case ast.Subscript(_, index):
                yield from self._bounds(*(index.lower, index.upper) if isinstance(index, ast.Slice) else [index])
            case ast.If(test) | ast.IfExp(test):
                yield Piece(Role.CONDITION, self._span(test))
            case ast.comprehension(ifs=tests):
                yield from (Piece(Role.CONDITION, self._span(test)) for test in tests)
            case ast.Constant(bool()) | ast.Break() | ast.Continue():
                yield Piece(Role.WORD, self._span(node))
            case ast.Constant(int()):
                yield Piece(Role.NUMBER, self._span(node))
            case ast.Name(name, ast.Load()) if name in names:
                yield Piece(Role.NAME, self._span(node), choices=tuple(it for it in names if it != name))

    def _chain(self, role: Role, node: ast.expr, operands: Sequence[ast.expr]) -> Iterator[Piece]:
        """Each operator, with the operand on either side."""
        words, whole = [self._operator_after(operand) for operand in operands[:-1]], self._span(node)
        starts, ends = [whole.start, *(word.end for word in words)], [*(word.start for word in words), whole.end]
        for word, start, end in zip(words, starts, ends[1:], strict=False):
            text = self._source[start:end]
            yield Piece(role, Span(end - len(text.lstrip(" ")), start + len(text.rstrip(" "))), word)

    def _bounds(self, *nodes: ast.expr | None) -> Iterator[Piece]:
        for node in nodes:
            if isinstance(node, SUMMABLE) or (isinstance(node, ast.BinOp) and isinstance(node.op, ARITHMETIC)):
                yield Piece(Role.BOUND, self._span(node))

    def _operator_after(self, operand: ast.expr) -> Span:
        match = OPERATOR.match(self._source, self._span(operand).end)
        assert match
        return Span(*match.span(1))

    def _span(self, node: ast.expr | ast.stmt) -> Span:
        assert node.end_lineno and node.end_col_offset is not None  # noqa: PT018
        start, end = self._line_bytes[node.lineno - 1], self._line_bytes[node.end_lineno - 1]
        return Span(self._characters(start + node.col_offset), self._characters(end + node.end_col_offset))

    def _is_where_it_says(self, node: ast.expr) -> bool:
        """Before version 3.12, places inside an f-string are not always right."""
        try:
            start, end = self._span(node)
            return ast.dump(ast.parse(self._source[start:end], mode="eval").body) == ast.dump(node)
        except (SyntaxError, IndexError):
            return False


def _variables(scope: ast.AST) -> Iterator[str]:
    for node in ast.iter_child_nodes(scope):
        if isinstance(node, ast.arg):
            yield node.arg
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store) and node.id != "_":
            yield node.id
        elif not isinstance(node, (*SCOPES, ast.ClassDef)):
            yield from _variables(node)
