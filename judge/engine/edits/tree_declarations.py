"""Repairs of the declarations of a C or C++ program. Each of them costs a build, so they are few."""

import re

from tree_sitter import Node

from judge.engine.edits import tree_reading as tree
from judge.engine.edits.edit import Kind
from judge.engine.edits.tree_hosts import Place
from judge.engine.edits.tree_repairs import Pieces, Repairs, is_number


class Declarations(Repairs):
    def at(self, node: Node, place: Place) -> Pieces:
        if node.type == "preproc_def" and (value := tree.field(node, "value")):
            yield from self._size(value, self.text(tree.field(node, "name")))
        elif node.type == "declaration" and place.in_function and not place.fixed:
            yield from self._unset(node)
        elif node.type == "array_declarator" and (size := tree.field(node, "size")) and size.type != "identifier":
            yield from self._size(size)

    def _size(self, value: Node, name: str = "") -> Pieces:
        if found := re.fullmatch(r"([1-9]\d{0,6})(\s*)", self.text(value)):
            size, is_length = int(found[1]), not name or bool(re.search(rf"\[\s*{name}\b", self.source))
            others = [size + 1, 10 * size if size > 100 else 1000] if is_length else [size + 1, size - 1]
            yield self.instead(
                Kind.BOUND if is_length else Kind.VALUE, value, None, *(f"{n}{found[2]}" for n in others)
            )

    def _unset(self, declaration: Node) -> Pieces:
        """These cannot share a build: the compiler would give an unset variable the value even with the edit off."""
        kind, block = self.text(tree.field(declaration, "type")), declaration.parent
        if not block or not (is_number(kind) or kind in ("char", "bool")):
            return
        for declarator in declaration.children_by_field_name("declarator"):
            name, text = self.text(tree.last_name(declarator)), self.text(declarator)
            later = self.source[self.span(declarator).end : self.span(block).end]
            if declarator.type == "array_declarator" and not re.search(r"\[[^\]]*[a-z]", text):
                if not re.search(rf"(?:&|>>|gets\s*\(|%s[^;]*,)\s*{name}\b", later):
                    yield self.instead(Kind.INITIAL, declarator, None, f"{text} = {{0}}")
            elif declarator.type == "identifier" and _may_be_read_unset(name, later):
                yield self.instead(Kind.INITIAL, declarator, None, f"{name} = 0", f"{name} = 1")


def _may_be_read_unset(name: str, later: str) -> bool:
    """Unless its first mention sets it, and does so outside any `if`."""
    if not (first := re.search(rf"(&|>>)?\s*(?<![\w%\\]){name}\b(\s*=(?!=)[^;,]*)?", later)) or first[1]:
        return False
    if not first[2] or re.search(rf"\b{name}\b", first[2]):
        return True
    return bool(re.search(r"\bif\s*\([^;]*\)\s*\{?\s*$", later[max(0, first.start() - 200) : first.start()]))
