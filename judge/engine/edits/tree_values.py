"""Repairs of the expressions and declarations of a C, C++ or Java program."""

import itertools
import re

from tree_sitter import Node

from judge.engine.edits import tree_reading as tree
from judge.engine.edits.edit import Kind
from judge.engine.edits.tree_hosts import FUNCTIONS, Place
from judge.engine.edits.tree_repairs import CALLS, NUMBERS, Pieces, Repairs, enclosing

ORDERINGS = ("<", "<=", ">", ">=")
TESTS = (*ORDERINGS, "==", "!=")
NUMBER_TYPE = re.compile(r"(?:(?:unsigned|signed|long|short|int|ll|u?int\d+_t|size_t|double|float)\b\s*)+")
SETTINGS = {"init_declarator", "variable_declarator", "assignment_expression"}
EXTREME = "2000000000"
MOST_ARGUMENTS = 6


class Values(Repairs):
    def at(self, node: Node, place: Place) -> Pieces:
        if node.type == "preproc_def" and (value := tree.field(node, "value")):
            yield from self._size(value, self.text(tree.field(node, "name")))
        elif node.type == "declaration" and place.in_function and not place.fixed:
            yield from self._unset(node)
        elif node.type == "array_declarator" and (size := tree.field(node, "size")) and size.type != "identifier":
            yield from self._size(size)
        elif not place.host:
            return
        elif node.type == "binary_expression":
            yield from self._binary(node, place)
        elif node.type == "assignment_expression":
            yield from self._assignment(node, place)
        elif node.type in CALLS:
            yield from self._call(node, place)
        elif node.type in NUMBERS:
            yield from self._number(node, place)
        elif node.type == "return_statement" and self._is_in_main(node):
            yield from (self.instead(Kind.RETURN, value, place.host, "0") for value in tree.parts(node))

    def _size(self, value: Node, name: str = "") -> Pieces:
        """The compiler must see it, so each of these costs a build."""
        if found := re.fullmatch(r"([1-9]\d{0,6})(\s*)", self.text(value)):
            size, is_length = int(found[1]), not name or bool(re.search(rf"\[\s*{name}\b", self.source))
            others = [size + 1, 10 * size if size > 100 else 1000] if is_length else [size + 1, size - 1]
            yield self.instead(
                Kind.BOUND if is_length else Kind.VALUE, value, None, *(f"{n}{found[2]}" for n in others)
            )

    def _unset(self, declaration: Node) -> Pieces:
        """These are built alone too: beside a switch, the compiler would take an unset variable to have the value."""
        kind, block = self.text(tree.field(declaration, "type")), declaration.parent
        if not block or not (_is_number(kind) or kind in ("char", "bool")):
            return
        for declarator in declaration.children_by_field_name("declarator"):
            name, text = self.text(tree.last_name(declarator)), self.text(declarator)
            later = self.source[self.span(declarator).end : self.span(block).end]
            if declarator.type == "array_declarator" and not re.search(r"\[[^\]]*[a-z]", text):
                if not re.search(rf"(?:&|>>|gets\s*\(|%s[^;]*,)\s*{name}\b", later):
                    yield self.instead(Kind.INITIAL, declarator, None, f"{text} = {{0}}")
            elif declarator.type == "identifier" and _may_be_read_unset(name, later):
                yield self.instead(Kind.INITIAL, declarator, None, f"{name} = 0", f"{name} = 1")

    def _binary(self, node: Node, place: Place) -> Pieces:
        left, word, right = (tree.field(node, name) for name in ("left", "operator", "right"))
        if not (left and word and right):
            return
        one, sign, other, host = self.text(left), self.text(word), self.text(right), place.host
        if sign == "/":
            yield self.instead(Kind.CONVERSION, right, host, f"(double) {other}")
        may_overflow = sign in ("*", "<<") or (sign == "+" and place.types.get(one) == place.types.get(other) == "int")
        if may_overflow and not re.search(r'"|\bc(?:out|err)\b', one + other):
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
        elif _is_number(place.types.get(name, "")) and value != "0" and name not in re.findall(r"\w+", value):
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


def _is_number(kind: str) -> bool:
    return bool(NUMBER_TYPE.fullmatch(kind))


def _may_be_read_unset(name: str, later: str) -> bool:
    """Unless its first mention sets it, and does so outside any `if`."""
    if not (first := re.search(rf"(&|>>)?\s*(?<![\w%\\]){name}\b(\s*=(?!=)[^;,]*)?", later)) or first[1]:
        return False
    if not first[2] or re.search(rf"\b{name}\b", first[2]):
        return True
    return bool(re.search(r"\bif\s*\([^;]*\)\s*\{?\s*$", later[max(0, first.start() - 200) : first.start()]))
