"""Walk a C, C++ or Java program, and tell for each node where an edit of it can be switched on at run time."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace

from tree_sitter import Node

from judge.engine.edits import tree_reading as tree
from judge.engine.edits.edit import Host, Span

STATEMENTS = {"expression_statement", "return_statement", "break_statement", "continue_statement"}
TESTED = {"if_statement", "while_statement", "do_statement", "for_statement"}
DECLARATIONS = {"declaration", "field_declaration", "local_variable_declaration", "constant_declaration"}
PARAMETERS = {"parameter_declaration", "formal_parameter"}
FUNCTIONS = {"function_definition", "method_declaration", "constructor_declaration", "lambda_expression"}
BLOCKS = {"compound_statement", "block", "class_body", "field_declaration_list"}
SCOPES = {*FUNCTIONS, *BLOCKS, "for_statement"}
# These are no expressions, but hold some.
LISTS = {"initializer_list", "array_initializer", "argument_list"}
# What stands in these must be known to the compiler.
FIXED = {"array_declarator", "template_argument_list", "type_arguments"}
UNREAD = {"ERROR", "assert_statement", "static_assert_declaration", "switch_label", "enumerator_list", "modifiers"}
UNREAD_FIELDS = {("case_statement", "value"), ("preproc_if", "condition"), ("preproc_elif", "condition")}
CONSTANT = re.compile(r"\b(?:const|final)\b")
CONSTEXPR = re.compile(r"\bconst(?:expr|eval|init)\b")
STATIC = re.compile(r"\bstatic\b")


@dataclass(frozen=True)
class Place:
    host: Host | None = None
    fixed: bool = False
    in_function: bool = False
    types: dict[str, str] = field(default_factory=dict)  # of the variables in sight


class Walk:
    def __init__(self, language: str, source: str, span: Callable[[Node], Span]) -> None:
        self._language, self._source, self._span = language, source, span

    def text(self, node: Node | None) -> str:
        return self._source[slice(*self._span(node))] if node else ""

    def is_macro(self, node: Node) -> bool:
        return node.type == "if_statement" and self.text(node.children[0]) != "if"

    def nodes(self, node: Node, place: Place, hosts: dict[int, str]) -> Iterator[tuple[Node, Place]]:
        """`hosts` gathers the form of each node, by its id, that one above it has chosen as a host."""
        if node.type in UNREAD or (node.type in STATEMENTS and node.has_error):
            return
        place = self._entered(node, place, hosts.get(node.id, "statement" if node.type in STATEMENTS else ""))
        hosts |= {inner.id: form for inner, form in self._hosts_below(node, place)}
        yield node, place
        for index, child in enumerate(node.children):
            if child.is_named and (node.type, node.field_name_for_child(index)) not in UNREAD_FIELDS:
                yield from self.nodes(child, place, hosts)
        if node.type in DECLARATIONS | PARAMETERS:
            for declarator in node.children_by_field_name("declarator") or node.children_by_field_name("name"):
                shape = "[" * self.text(declarator).partition("=")[0].count("[")
                place.types[self.text(tree.last_name(declarator))] = self.text(tree.field(node, "type")) + shape

    def _entered(self, node: Node, place: Place, form: str) -> Place:
        if node.type in SCOPES:
            place = replace(place, types=dict(place.types), in_function=place.in_function or node.type in FUNCTIONS)
        if node.type in FIXED or self._is_constant(node, place):
            return replace(place, host=None, fixed=True)
        if form and not place.fixed and not node.has_error:
            return replace(place, host=Host(*self._span(node), form))
        return replace(place, host=None) if node.type in BLOCKS else place

    def _is_constant(self, node: Node, place: Place) -> bool:
        if node.type not in DECLARATIONS | FUNCTIONS or not (kind := tree.field(node, "type")):
            return False
        opening = self._source[self._span(node).start : self._span(kind).end]
        if CONSTEXPR.search(opening) or node.type in FUNCTIONS:
            return bool(CONSTEXPR.search(opening))
        if self._language == "c" and (not place.in_function or STATIC.search(opening)):
            return True
        # Only a constant that is worked out from other constants can be an array's size or a label.
        names = re.findall(r"\b[a-z]\w*", self.text(node).partition("=")[2])
        return bool(CONSTANT.search(opening)) and "{" not in self.text(node) and not names

    def _hosts_below(self, node: Node, place: Place) -> Iterator[tuple[Node, str]]:
        condition = tree.field(node, "condition")
        if self.is_macro(node):
            yield from ((argument, "value") for argument in tree.comma_separated(tree.unbracketed(condition)))
        elif node.type in TESTED:
            if (test := tree.unbracketed(condition)) and test.type != "declaration":
                yield test, "test"
            for step in (it for name in ("initializer", "init", "update") for it in node.children_by_field_name(name)):
                if step.type not in DECLARATIONS:
                    yield step, "step"
        elif node.type == "switch_rule":  # what looks like a statement here may be the switch's value
            yield from ((part, "") for part in tree.parts(node))
        elif node.type in ("init_declarator", "variable_declarator") or (node.type in LISTS and not place.host):
            values = tree.parts(node) if node.type in LISTS else node.children_by_field_name("value")
            yield from ((value, "value") for value in values if value.type not in LISTS)
