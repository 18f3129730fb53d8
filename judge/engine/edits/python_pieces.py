"""Find the pieces of a Python program."""

import ast
import itertools
import re
from collections.abc import Iterator, Sequence

from judge.engine.edits.dialects import RANGES
from judge.engine.edits.edit import Span
from judge.engine.edits.pieces import Piece, Role
from judge.engine.edits.python_sites import PythonText

# Between two operands stand only brackets, comments and the operator.
OPERATOR = re.compile(r"(?:[\s()\\]|#.*)*+(not\s+in|is\s+not|and|or|in|is|(?:\*\*|//|<<|>>|\S)=?)")
DROPPABLE = (ast.Expr, ast.Assign, ast.AugAssign, ast.Return, ast.Break, ast.Continue, ast.Delete)
SUMMABLE = (ast.Name, ast.Attribute, ast.Subscript, ast.Call)
ARITHMETIC = (ast.Add, ast.Sub, ast.Mult, ast.FloorDiv, ast.Mod)
ORDERINGS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE)


class PythonPieces:
    def __init__(self, text: PythonText) -> None:
        self._text, self._source, self._span = text, text.source, text.span

    def __iter__(self) -> Iterator[Piece]:
        return (piece for site in self._text.sites for piece in self._pieces(site.node, site.scope.names))

    def _pieces(self, node: ast.AST, names: tuple[str, ...]) -> Iterator[Piece]:
        if isinstance(node, DROPPABLE):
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
        return operator_after(self._text, operand)


def operator_after(text: PythonText, operand: ast.expr) -> Span:
    match = OPERATOR.match(text.source, text.span(operand).end)
    assert match
    return Span(*match.span(1))
