"""Repairs of the expressions and declarations of a C, C++ or Java program."""

import itertools
import re

from tree_sitter import Node

from judge.engine.edits import tree_reading as tree
from judge.engine.edits.edit import Kind
from judge.engine.edits.tree_hosts import FUNCTIONS, Place
from judge.engine.edits.tree_repairs import CALLS, NUMBERS, Pieces, Repairs, enclosing, is_number

ORDERINGS = ("<", "<=", ">", ">=")
TESTS = (*ORDERINGS, "==", "!=")
SETTINGS = {"init_declarator", "variable_declarator", "assignment_expression"}
EXTREME = "2000000000"
MOST_ARGUMENTS = 6


class Values(Repairs):
    def at(self, node: Node, place: Place) -> Pieces:
        if not place.host:
            return
        yield from self._whole(node, place)
        if node.type == "binary_expression":
            yield from self._binary(node, place)
        elif node.type == "assignment_expression":
            yield from self._assignment(node, place)
        elif node.type in CALLS:
            yield from self._call(node, place)
        elif node.type in NUMBERS:
            yield from self._number(node, place)
        elif node.type == "return_statement" and self._is_in_main(node):
            yield from (self.instead(Kind.RETURN, value, place.host, "0") for value in tree.parts(node))

    def _whole(self, node: Node, place: Place) -> Pieces:
        if not (place.host and (above := node.parent)):
            return
        text = self.text(node)
        if place.host == (*self.span(node), "test") and above.type != "for_statement" and text != "true":
            yield self.instead(Kind.NEGATION, node, place.host, f"!({text})")
        is_start = (
            above.type in SETTINGS and node == tree.field(above, "right", "value") and self._is_in_loop_head(node)
        )
        is_printed = above.type == "argument_list" and self.callee(above.parent) in ("printf", "print", "println")
        if (is_start or is_printed) and is_number(place.types.get(text, "")):
            yield self.instead(Kind.BOUND if is_start else Kind.OFFSET, node, place.host, f"{text} + 1", f"{text} - 1")

    def _binary(self, node: Node, place: Place) -> Pieces:
        left, word, right = (tree.field(node, name) for name in ("left", "operator", "right"))
        if not (left and word and right):
            return
        one, sign, other, host = self.text(left), self.text(word), self.text(right), place.host
        if sign == "/":
            yield self.instead(Kind.CONVERSION, right, host, f"(double) {other}")
        is_sum = sign == "+" and place.types.get(one) == place.types.get(other) == "int"
        if is_sum or (sign == "<<" and one.isdigit()) or (sign == "*" and self._sign(left) != "*"):
            yield self.instead(Kind.WIDER, left, host, f"({'long' if self.is_java else 'long long'}) {one}")
        if sign == "&":
            yield self.instead(Kind.ARITHMETIC, word, host, "%")
        if sign == "^" and other == "2":
            yield self.instead(Kind.ARITHMETIC, node, host, f"{one} * {one}")
        if sign == "==" and node.parent and node.parent.type == "expression_statement":
            yield self.instead(Kind.ASSIGNMENT, word, host, "=")
        if sign in ("==", "!=") and self.is_java and ('"' in other or place.types.get(one) in ("String", "Integer")):
            yield self.instead(Kind.COMPARISON, node, host, f"{'!' * (sign == '!=')}{one}.equals({other})")
        if sign in TESTS and re.fullmatch(r"\d", other) and "char" in place.types.get(one.partition("[")[0], ""):
            yield self.instead(Kind.VALUE, right, host, f"'{other}'")
        if sign == "!=" and other in (r"'\n'", "EOF", r"'\0'", "' '") and not self.is_java:
            name = re.sub(r"^\(\s*(\w+)\s*=.*", r"\1", one, flags=re.DOTALL)
            ends = (end for end in (r"'\n'", "EOF", r"'\0'", "' '") if end != other and "(" not in name)
            yield self.instead(Kind.MISSING_CONDITION, right, host, *(f"{other} && {name} != {end}" for end in ends))
        if sign in TESTS and self._sign(left) in TESTS and not self.is_java:
            middle = self.text(tree.field(left, "right"))
            yield self.instead(Kind.LOGIC, left, host, f"{one} && {middle}")
        if sign in ("+", "-") and self._sign(right) in ("*", "/", "%") and (inner := tree.field(right, "left")):
            rest = other.removeprefix(self.text(inner))
            yield self.instead(Kind.BRACKETS, node, host, f"({one} {sign} {self.text(inner)}){rest}")
        if (self._sign(left), sign) in (("/", "*"), ("-", "+"), ("-", "-"), ("*", "+"), ("*", "-"), ("/", "+")):
            inner_text = self.text(tree.field(left, "right"))
            yield self.instead(
                Kind.BRACKETS, node, host, f"{one.removesuffix(inner_text)}({inner_text} {sign} {other})"
            )

    def _assignment(self, node: Node, place: Place) -> Pieces:
        if self.text(word := tree.field(node, "operator")) != "=" or not word or not place.host:
            return
        name, value = self.text(tree.field(node, "left")), self.text(tree.field(node, "right"))
        if place.host.form == "test":
            yield self.instead(Kind.ASSIGNMENT, word, place.host, "==")
            if self._sign(right := tree.field(node, "right")) in TESTS and right:
                first = self.text(tree.field(right, "left"))
                yield self.instead(Kind.BRACKETS, node, place.host, f"({name} = {first}){value.removeprefix(first)}")
        elif value.startswith(("+", "-")) and not value.startswith(("++", "--")):
            yield self.instead(Kind.ARITHMETIC, node, place.host, f"{name} {value[0]}= {value[1:].strip()}")
        elif is_number(place.types.get(name, "")) and value != "0" and name not in re.findall(r"\w+", value):
            yield self.instead(Kind.ARITHMETIC, word, place.host, "+=")

    def _call(self, node: Node, place: Place) -> Pieces:
        name, arguments = self.callee(node), tree.parts(tree.field(node, "arguments"))
        if name not in ("scanf", "printf") or len(arguments) > MOST_ARGUMENTS:
            return
        for argument in arguments[1:]:
            text = self.text(argument)
            if name == "scanf" and not text.startswith("&") and argument.type != "binary_expression":
                yield self.instead(Kind.ARGUMENT, argument, place.host, f"&{text}")
            elif name == "printf" and text.startswith("&"):
                yield self.instead(Kind.ARGUMENT, argument, place.host, text[1:])
        for one, other in itertools.combinations(arguments[1:], 2):
            text = self.text(other) + self.between(one, other) + self.text(one)
            yield self.within(Kind.ORDER, one, other, place.host, text)
        if name == "scanf" and place.host and place.host.form == "test" and place.host[:2] == self.span(node):
            yield self.instead(Kind.MISSING_CONDITION, node, place.host, f"{self.text(node)} > 0")

    def _number(self, node: Node, place: Place) -> Pieces:
        if not re.fullmatch(r"-?(?:0|[1-9]\d{0,7})", text := self.text(node)) or not node.parent:
            return
        value = int(text)
        if abs(value) >= 10:
            yield self.instead(Kind.VALUE, node, place.host, str(value * 10), str(int(value / 10)))
        if node.parent.type in SETTINGS and not self._is_in_loop_head(node):
            yield self.instead(Kind.INITIAL, node, place.host, "0", EXTREME, f"-{EXTREME}")

    def _is_in_loop_head(self, node: Node) -> bool:
        body = (loop := enclosing(node, {"for_statement"})) and tree.field(loop, "body")
        return bool(body and node.start_byte < body.start_byte)

    def _is_in_main(self, node: Node) -> bool:
        function = enclosing(node, FUNCTIONS)
        return bool(function) and self.text(tree.last_name(function and tree.field(function, "declarator"))) == "main"

    def _sign(self, node: Node | None) -> str:
        return self.text(tree.field(node, "operator")) if node and node.type == "binary_expression" else ""
