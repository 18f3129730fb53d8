"""The nodes of a Python program, each with its place in the text and what surrounds it."""

import ast
import itertools
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from judge.engine.edits.edit import NotEditable, Span
from judge.engine.edits.pieces import characters_before

SCOPES = (ast.Module, ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
UNREAD_FIELDS = {"annotation", "returns", "decorator_list", "format_spec", "pattern"}


@dataclass(eq=False)
class Scope:
    node: ast.AST
    outer: "Scope | None"

    @cached_property
    def own_nodes(self) -> list[ast.AST]:
        return list(_own_nodes(self.node))

    @cached_property
    def names(self) -> tuple[str, ...]:
        """Its own variables."""
        stored = (
            node.arg if isinstance(node, ast.arg) else node.id
            for node in self.own_nodes
            if isinstance(node, ast.arg) or (isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store))
        )
        return tuple(name for name in dict.fromkeys(stored) if name != "_")

    @cached_property
    def visible_names(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys(self.names + (self.outer.visible_names if self.outer else ())))


@dataclass(frozen=True, eq=False)
class Site:
    node: ast.AST
    scope: Scope
    parent: "Site | None" = None
    field: str = ""  # of the parent

    @property
    def above(self) -> ast.AST | None:
        return self.parent.node if self.parent else None

    def enclosing(self) -> Iterator[ast.AST]:
        """From the nearest outwards, within its scope."""
        site = self.parent
        while site and site.scope is self.scope:
            yield site.node
            site = site.parent


class PythonText:
    """Raises NotEditable."""

    def __init__(self, source: str) -> None:
        self.source, self._characters = source, characters_before(source)
        self._line_bytes = [0, *itertools.accumulate(map(len, source.encode().splitlines(keepends=True)))]
        try:
            tree = ast.parse(source)
        except SyntaxError as error:
            raise NotEditable(f"Line {error.lineno} could not be parsed: {error.msg}.") from None
        self.sites = list(self._walk(Site(tree, Scope(tree, None))))

    def span(self, node: ast.expr | ast.stmt | ast.keyword) -> Span:
        assert node.end_lineno and node.end_col_offset is not None  # noqa: PT018
        start, end = self._line_bytes[node.lineno - 1], self._line_bytes[node.end_lineno - 1]
        return Span(self._characters(start + node.col_offset), self._characters(end + node.end_col_offset))

    def of(self, node: ast.expr | ast.stmt | ast.keyword) -> str:
        return self.source[slice(*self.span(node))]

    def _walk(self, site: Site) -> Iterator[Site]:
        node = site.node
        if isinstance(node, ast.FormattedValue) and not self._is_where_it_says(node.value):
            return
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            return  # a docstring
        yield site
        for field, value in ast.iter_fields(node):
            for child in value if isinstance(value, list) else [value]:
                is_callee = field == "func" and isinstance(child, ast.Name)
                if isinstance(child, ast.AST) and field not in UNREAD_FIELDS and not is_callee:
                    scope = Scope(child, site.scope) if isinstance(child, SCOPES) else site.scope
                    yield from self._walk(Site(child, scope, site, field))

    def _is_where_it_says(self, node: ast.expr) -> bool:
        """Before version 3.12, places inside an f-string are not always right."""
        try:
            return ast.dump(ast.parse(self.of(node), mode="eval").body) == ast.dump(node)
        except (SyntaxError, IndexError):
            return False


def _own_nodes(scope: ast.AST) -> Iterator[ast.AST]:
    for node in ast.iter_child_nodes(scope):
        if not isinstance(node, (*SCOPES, ast.ClassDef)):
            yield node
            yield from _own_nodes(node)
