"""What the names in a tree-sitter tree stand for.

Scopes are not told apart. A name that the program declares anywhere is its own everywhere, unless every binding
gives it the same value. That can hide a library function, but does not take a student's function for one.
"""

import re

from tree_sitter import Node

from aiassist.guard.grammar import Grammar, child_at, parts
from aiassist.guard.library import MAX_TEXT_CHARS, UNKNOWN, Text, text_value
from aiassist.guard.reading import Reading

MAX_EXPRESSION_DEPTH = 16

_QUOTED = re.compile(r"""\w*#*(["'`])(.*)\1#*""", re.DOTALL)
_ESCAPE = re.compile(r"""\\(["'\\n])""")


class Names:
    def __init__(self, source: bytes, grammar: Grammar, reading: Reading, values: dict[str, str]) -> None:
        self.source, self.grammar, self.reading, self.values = source, grammar, reading, values
        self.bound_bytes: set[int] = set()  # where a binding's targets start: they are no plain declarations

    def text(self, node: Node | None) -> str:
        if node is None:
            return ""
        end = min(node.end_byte, node.start_byte + MAX_TEXT_CHARS)
        return self.source[node.start_byte : end].decode(errors="replace")

    def assign(self, name: str, value: str) -> None:
        self.values[name] = value if self.values.get(name, value) == value else UNKNOWN

    def targets(self, target: Node | None) -> list[tuple[str, tuple[str, ...]]]:
        """The names that a binding sets, each with the members that lead to its part of the value."""
        found = []
        pending: list[tuple[Node | None, tuple[str, ...]]] = [(target, ())]
        while pending:
            node, members = pending.pop()
            if node is None:
                continue
            if paths := self.grammar.patterns.get(node.type):
                members = (*members[:MAX_EXPRESSION_DEPTH], self.text(child_at(node, paths[0])))
                if paths[1]:
                    pending.append((child_at(node, paths[1]), members))
                    continue
            if node.type in self.grammar.names:
                found.append((self.text(node), members))
                self.bound_bytes.add(node.start_byte)
            elif node.type in self.grammar.target_wrappers:
                pending += [(child, members) for child in parts(node)]
        return found

    def value(self, node: Node | None, depth: int = 0) -> str:
        if node is None or depth > MAX_EXPRESSION_DEPTH:
            return UNKNOWN
        self.reading.step()
        grammar, kind, depth = self.grammar, node.type, depth + 1
        if kind in grammar.names:
            name = self.text(node)
            return self.values.get(name, UNKNOWN if name in self.reading.own_names else name)
        if kind in grammar.calls:
            callee = self.callee(node, depth)
            argument = self.argument(node, depth) if callee in grammar.library.importers else UNKNOWN
            return grammar.library.result(callee, argument)
        if kind in grammar.members:
            return self._member(node, depth)
        if kind in grammar.wrappers:
            return self.value(child_at(node, grammar.wrappers[kind]), depth)
        if kind in grammar.strings:
            quoted = _QUOTED.fullmatch(self.text(node))
            return text_value(_ESCAPE.sub(_unescape, quoted[2])) if quoted else UNKNOWN
        if kind == "binary_expression" and self.text(child_at(node, "operator")) == "+":
            right = self.value(child_at(node, "right"), depth)
            if isinstance(right, Text) and isinstance(left := self.value(child_at(node, "left"), depth), Text):
                return text_value(left + right)
        is_digit = node.end_byte - node.start_byte == 1 and self.text(node).isdigit()  # perhaps a file descriptor
        return self.text(node) if is_digit else UNKNOWN

    def callee(self, call: Node, depth: int = 0) -> str:
        path = self.grammar.calls[call.type][0]
        return self.value(child_at(call, path), depth) if path else self._member(call, depth)

    def argument(self, call: Node, depth: int = 0) -> str:
        return self.value(child_at(call, f"{self.grammar.calls[call.type][1]}.0"), depth)

    def _member(self, node: Node, depth: int) -> str:
        owner, member = (child_at(node, path) for path in self.grammar.members[node.type])
        if owner is None or member is None:
            return self.value(member, depth)
        if node.type == "subscript_expression":
            if not isinstance(name := self.value(member, depth), Text):
                return UNKNOWN
        else:
            name = self.text(member).replace("::", ".")
        return self.grammar.library.member(self.value(owner, depth), name)


def _unescape(match: re.Match[str]) -> str:
    return "\n" if match[1] == "n" else match[1]
