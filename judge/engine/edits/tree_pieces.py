"""Find the pieces of a C, C++ or Java program."""

import re
from collections.abc import Iterator
from dataclasses import replace

from tree_sitter import Node

from judge.engine.edits import tree_reading as tree
from judge.engine.edits.dialects import RANGES
from judge.engine.edits.edit import Span
from judge.engine.edits.pieces import Piece, Role, characters_before
from judge.engine.edits.tree_additions import Additions
from judge.engine.edits.tree_declarations import Declarations
from judge.engine.edits.tree_flow import Flow
from judge.engine.edits.tree_hosts import Place, Walk
from judge.engine.edits.tree_texts import Texts
from judge.engine.edits.tree_values import Values

FINDERS = (Texts, Values, Declarations, Flow, Additions)
TYPES = {"primitive_type", "sized_type_specifier", "type_identifier", "integral_type", "floating_point_type"}
SUMMABLE = {"identifier", "call_expression", "method_invocation", "subscript_expression", "array_access"}
MEMBERS = {"field_expression", "field_access"}
STREAM = re.compile(r"(?:std::)?(?:c(?:in|out|err)|[io]?ss)\b")


class TreePieces:
    def __init__(self, language: str, source: str, repairs: bool = False) -> None:
        self._language, self._source, self._characters = language, source, characters_before(source)
        self._walk = Walk(language, source, self._span)
        self._aliases = tree.type_aliases(source)
        self._maybe_unset = tree.maybe_unset(language, source)
        self._repairs = [finder(language, source, self._span) for finder in FINDERS if repairs]

    def __iter__(self) -> Iterator[Piece]:
        for node, place in self._walk.nodes(tree.parse(self._language, self._source), Place(), {}):
            for piece in self._pieces(node, place):
                yield replace(piece, host=place.host)
            for finder in self._repairs:
                yield from finder.at(node, place)
        for finder in self._repairs:
            yield from finder.at_end()

    def _pieces(self, node: Node, place: Place) -> Iterator[Piece]:
        span, text, operator = self._span(node), self._walk.text, tree.field(node, "operator")
        if place.host and place.host[:2] == span and place.host.form == "test" and not self._is_loop_test(node):
            yield Piece(Role.CONDITION, span)
        if self._is_bound(node):
            yield Piece(Role.BOUND, span)
        match node.type:
            case "binary_expression" if operator and not STREAM.match(text(node)):
                yield Piece(Role.BINARY, span, self._span(operator))
            case "assignment_expression" | "update_expression":
                if sign := next((child for child in node.children if not child.is_named), None):
                    yield Piece(Role.UPDATE, span, self._span(sign))
            case "unary_expression" if operator and text(operator) in ("!", "not", "-"):
                yield Piece(Role.NEGATED, span, self._span(operator))
            case "call_expression" | "method_invocation":
                if name := tree.last_name(tree.field(node, "function", "name")):
                    arguments = tuple(map(self._span, tree.parts(tree.field(node, "arguments"))))
                    yield Piece(Role.CALL, span, self._span(name), arguments)
            case "number_literal" | "decimal_integer_literal":
                signed = text(node).startswith("-")
                yield Piece(Role.NUMBER, Span(span.start + signed, span.end))
                if signed:
                    yield Piece(Role.NEGATED, span, Span(span.start, span.start + 1))
            case "true" | "false" if not self._is_loop_test(node):
                yield Piece(Role.WORD, span)
            case "break_statement" | "continue_statement":
                yield Piece(Role.WORD, self._span(node.children[0]))
                yield Piece(Role.STATEMENT, span)
            case "expression_statement" if place.host and self._is_dispensable(node):
                yield Piece(Role.STATEMENT, span)
            case "identifier" if place.host and (kind := place.types.get(text(node))):
                others = (name for name, its in place.types.items() if its == kind and name not in ("", text(node)))
                yield Piece(Role.NAME, span, choices=tuple(others))
            case kind if kind in TYPES and node.parent and node.parent.type not in TYPES:
                if not re.match(r"\s*main\b", self._source[span.end : span.end + 20]):
                    yield Piece(Role.TYPE, span, choices=(self._aliases.get(text(node), ""),))

    def _is_dispensable(self, statement: Node) -> bool:
        assigned = re.match(r"(?:this\.)?([\w$]+)\s*=[^=]", self._walk.text(statement))
        return bool(tree.parts(statement)) and not (assigned and assigned[1] in self._maybe_unset)

    def _is_loop_test(self, node: Node) -> bool:
        above = node.parent.parent if node.parent and node.parent.type in tree.BRACKETS else node.parent
        return bool(above and above.type in ("while_statement", "do_statement", "for_statement"))

    def _is_bound(self, node: Node) -> bool:
        is_sum = node.type == "binary_expression" and self._walk.text(tree.field(node, "operator")) in tuple("+-*/%")
        if not (is_sum or node.type in SUMMABLE | MEMBERS) or not (above := node.parent):
            return False
        match above.type:
            case "subscript_argument_list":
                return True
            case "subscript_expression" | "array_access":
                return node == tree.field(above, "index")
            case "binary_expression" if node == tree.field(above, "right"):
                return self._walk.text(tree.field(above, "operator")) in ("<", "<=", ">", ">=")
            case "argument_list" if above.parent:
                return self._walk.text(tree.last_name(tree.field(above.parent, "function", "name"))) in RANGES
            case "comma_expression":  # the limits that a macro's loop is given
                first = node == tree.field(above, "left") and bool(above.parent and above.parent.type in tree.BRACKETS)
                while above.parent and above.type in ("comma_expression", *tree.BRACKETS):
                    above = above.parent
                return self._walk.is_macro(above) and not first
        return False

    def _span(self, node: Node) -> Span:
        return Span(self._characters(node.start_byte), self._characters(node.end_byte))
