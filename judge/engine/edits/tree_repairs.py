"""What the finders of repairs in C, C++ and Java have in common."""

import re
from collections.abc import Callable, Iterator

from tree_sitter import Node

from judge.engine.edits import tree_reading as tree
from judge.engine.edits.edit import Host, Kind, Span
from judge.engine.edits.pieces import Piece, Role
from judge.engine.edits.tree_hosts import Place
from judge.engine.edits.tree_runs import host_around
from judge.engine.java_source import NOT_CODE

Pieces = Iterator[Piece]

CALLS = {"call_expression", "method_invocation"}
LOOPS = {"while_statement", "do_statement", "for_statement", "enhanced_for_statement", "for_range_loop"}
NUMBERS = {"number_literal", "decimal_integer_literal", "decimal_floating_point_literal"}
NUMBER_TYPE = re.compile(r"(?:(?:unsigned|signed|long|short|int|ll|u?int\d+_t|size_t|double|float)\b\s*)+")
ACCUMULATED = re.compile(r"\b(\w+)\s*(?:\+\+|\+=|=\s*\1\s*[+*])")
VARIABLE = re.compile(r"(?<![\w.])[a-z]\w*+(?!\s*\()")
NO_VARIABLES = {"std", "cin", "cout", "endl", "true", "false", "else", "break", "continue", "return"}
PRINTS = re.compile(r"\b(?:printf|puts|putchar|print|println|cout)\b")
READS = re.compile(r"\b(?:scanf|getchar|f?gets|getline|cin|next[A-Z]?\w*|readLine)\b")


class Repairs:
    def __init__(self, language: str, source: str, span: Callable[[Node], Span]) -> None:
        self.language, self.source, self.span, self.is_java = language, source, span, language == "java"
        self.maybe_unset = tree.maybe_unset(language, source)

    def at(self, node: Node, place: Place) -> Pieces:
        """It is called for each node, in the order of the source."""
        raise NotImplementedError

    def at_end(self) -> Pieces:
        return iter(())

    def text(self, node: Node | None) -> str:
        return self.source[slice(*self.span(node))] if node else ""

    def between(self, first: Node, second: Node) -> str:
        return self.source[self.span(first).end : self.span(second).start]

    def callee(self, node: Node | None) -> str:
        return self.text(tree.last_name(tree.field(node, "function", "name"))) if node and node.type in CALLS else ""

    def is_known(self, node: Node, place: Place) -> bool:
        """Whether it could stand there, as all of its variables are in sight."""
        return set(VARIABLE.findall(NOT_CODE.sub("", self.text(node)))) <= {*place.types, *NO_VARIABLES}

    def instead(self, kind: Kind, node: Node, host: Host | None, *texts: str) -> Piece:
        return self.within(kind, node, node, host, *texts)

    def within(self, kind: Kind, first: Node, last: Node, host: Host | None, *texts: str) -> Piece:
        """In place of all from the first node to the last."""
        span = Span(self.span(first).start, self.span(last).end)
        return Piece(Role.REPAIR, span, choices=texts, host=host, kind=kind)

    def across(self, kind: Kind, first: Node, last: Node, place: Place, *texts: str) -> Piece:
        """The same, where they are in different statements."""
        return self.within(kind, first, last, None if place.fixed else host_around(first, last, self.span), *texts)


def enclosing(node: Node, types: set[str]) -> Node | None:
    above = node.parent
    while above and above.type not in types:
        above = above.parent
    return above


def is_number(kind: str) -> bool:
    return bool(NUMBER_TYPE.fullmatch(kind))
