"""What the rules may draw on: the program's own names, constants, expressions and layout."""

import ast
from collections.abc import Iterable, Iterator
from functools import cache

from judge.engine.edits.edit import Kind, Span
from judge.engine.edits.pieces import Piece, Role
from judge.engine.edits.python_repairs.sorts import Sort, sort_of, sorts_of_names
from judge.engine.edits.python_sites import PythonText, Scope, Site

Pieces = Iterator[Piece]

MOST_CHOICES = 8  # of anything that is taken from elsewhere in the program
FEW = 4  # where each of them gives several edits
LONGEST_BORROWED_CHARS = 40
ATOMS = (ast.Name, ast.Call, ast.Subscript, ast.Attribute, ast.List, ast.ListComp, ast.Constant)
LOOPS = (ast.For, ast.While)
NEUTRAL_VALUES = ("0", "1", "-1", "None", "True", "False", "[]", '""', "()")


class Program:
    def __init__(self, text: PythonText) -> None:
        self.text, self.source, self.span, self.of = text, text.source, text.span, text.of
        self.constants = [site.node for site in text.sites if is_value(site) and isinstance(site.node, ast.Constant)]
        self.functions = [site.node for site in text.sites if isinstance(site.node, ast.FunctionDef)]
        self._sorts, self._first_lines = cache(self._find_sorts), cache(_first_lines)
        self.expressions = cache(self._expressions)

    def offer(self, kind: Kind, place: ast.expr | ast.stmt | Span, texts: Iterable[str]) -> Piece:
        span = place if isinstance(place, Span) else self.span(place)
        return Piece(Role.REPAIR, span, choices=tuple(dict.fromkeys(texts)), kind=kind)

    def sort(self, node: ast.AST, site: Site) -> Sort:
        return sort_of(node, self._sorts(site.scope))

    def names(self, site: Site, sort: Sort = Sort.ANY) -> list[str]:
        """Those that may have a value by the end of the site, the newest first."""
        end, first = getattr(site.node, "end_lineno", 0), self._first_lines(site.scope)
        known = [name for name in site.scope.visible_names if first.get(name, 0) <= end]
        known = [name for name in known if self._sorts(site.scope).get(name, Sort.ANY) & sort]
        return sorted(known, key=lambda name: -first.get(name, 0))[:MOST_CHOICES]

    def nearest(self, nodes: Iterable[ast.expr], to: ast.expr | ast.stmt) -> list[str]:
        texts = (self.of(node) for node in sorted(nodes, key=lambda node: abs(node.lineno - to.lineno)))
        return [text for text in dict.fromkeys(texts) if len(text) <= LONGEST_BORROWED_CHARS][:MOST_CHOICES]

    def atom(self, node: ast.expr) -> str:
        """Its text, in brackets unless anything may follow it."""
        return self.of(node) if isinstance(node, ATOMS) else f"({self.of(node)})"

    def indent(self, node: ast.stmt) -> str | None:
        """None where it does not start its line."""
        start = self.span(node).start
        before = self.source[self.source.rfind("\n", 0, start) + 1 : start]
        return None if before.strip() or self.of(node).startswith("elif") else before

    def _expressions(self, scope: Scope) -> list[ast.expr]:
        return [site.node for site in self.text.sites if site.scope is scope and is_value(site)]  # type: ignore[misc]

    def _find_sorts(self, scope: Scope) -> dict[str, Sort]:
        outer = self._sorts(scope.outer) if scope.outer else {}
        return {name: outer[name] for name in outer if name not in scope.names} | sorts_of_names(scope.own_nodes)


def _first_lines(scope: Scope) -> dict[str, int]:
    stores = (it for it in scope.own_nodes if isinstance(it, ast.Name) and isinstance(it.ctx, ast.Store))
    lines = {node.id: node.lineno for node in sorted(stores, key=lambda node: -node.lineno)}
    return lines | {node.arg: 0 for node in scope.own_nodes if isinstance(node, ast.arg)}


def is_value(site: Site) -> bool:
    """Whether any other expression could stand there."""
    node = site.node
    if not isinstance(node, ast.expr) or isinstance(node, (ast.Slice, ast.Starred, ast.FormattedValue)):
        return False
    is_read = isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
    return is_read and site.field != "func" and not isinstance(site.above, (ast.JoinedStr, ast.Expr))


def is_test(site: Site) -> bool:
    return site.field in ("test", "ifs")


def block_of(site: Site) -> tuple[list[ast.stmt], int]:
    """The statements among which a statement stands, and its place there."""
    block = getattr(site.above, site.field)
    return block, block.index(site.node)


def in_a_loop(site: Site) -> bool:
    return any(isinstance(node, LOOPS) for node in site.enclosing())
