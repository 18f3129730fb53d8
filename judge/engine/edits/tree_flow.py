"""Repairs of the order and the nesting of statements in a C, C++ or Java program."""

import re

from tree_sitter import Node

from judge.engine.edits import tree_reading as tree
from judge.engine.edits.edit import Kind
from judge.engine.edits.tree_hosts import FUNCTIONS, Place
from judge.engine.edits.tree_repairs import ACCUMULATED, LOOPS, PRINTS, Pieces, Repairs, enclosing
from judge.engine.edits.tree_runs import BODIES, SEQUENCES, can_be_wrapped, statements_of

JUMP = re.compile(r"(?:break|continue|return|throw|yield|goto)\b")
FILLED = re.compile(r"\b(\w+)\[(\w+)(?:\+\+)?\]\s*=[^=]")
# Each edit holds a copy of the statements that it touches.
LONGEST_COPY_CHARS = 1500


class Flow(Repairs):
    def at(self, node: Node, place: Place) -> Pieces:
        if not (place.in_function and not place.fixed and can_be_wrapped(node)) or self._is_long(node, node):
            return
        if not node.parent or node.parent.type not in SEQUENCES:
            return
        following = node.next_named_sibling
        while following and following.is_extra:
            following = following.next_named_sibling
        yield from self._alone(node, place, is_last=not following)
        if following and can_be_wrapped(following) and not self._is_long(node, following):
            yield from self._pair(node, following, place)

    def _alone(self, node: Node, place: Place, is_last: bool) -> Pieces:
        text, body = self.text(node), self._body(node)

        def becoming(kind: Kind, *texts: str) -> Pieces:
            yield self.across(kind, node, node, place, *texts)

        if is_last and node.type == "expression_statement" and self._may_lack_break(node):
            yield from becoming(Kind.MISSING_STATEMENT, f"{text} break;")
        if node.type == "if_statement" and text.startswith("if") and not tree.field(node, "alternative"):
            condition = set(re.findall(r"[a-z]\w*", self.text(tree.field(node, "condition"))))
            if condition & set(re.findall(r"(\w+)\s*(?:[-+*/%]?=(?!=)|\+\+|--)", self.text(body))):
                yield from becoming(Kind.BRANCH, f"while{text[2:]}")
        if node.type in LOOPS and self.language == "c":
            filled = [
                it for it in FILLED.findall(text) if "char" in place.types.get(it[0], "") and it[1] in place.types
            ]
            yield from becoming(Kind.MISSING_STATEMENT, *(rf"{text} {name}[{at}] = '\0';" for name, at in filled))
        if node.type in LOOPS and enclosing(node, LOOPS):
            counts = (name for name in ACCUMULATED.findall(self.text(body)) if name in place.types)
            yield from becoming(Kind.INITIAL, *(f"{name} = 0; {text}" for name in counts))
        inner = statements_of(body) if body and body.type in BODIES else []
        if body and len(inner) > 1 and self._may_move(inner[-1]) and self.is_known(inner[-1], place):
            moved = f"}}{self.between(inner[-1], body.children[-1])}{self.text(inner[-1])}"
            host = self.across(Kind.INDENTATION, node, node, place).host
            yield self.within(Kind.INDENTATION, inner[-1], body, host, moved)

    def _pair(self, first: Node, second: Node, place: Place) -> Pieces:
        one, other, gap = self.text(first), self.text(second), self.between(first, second)
        body, host = self._body(first), self.across(Kind.PLACE, first, second, place).host
        if body and self.text(body) == ";":
            yield self.instead(Kind.STATEMENT, body, host, "")
        elif body and self._may_move(second) and second.type == "expression_statement":
            if body.type in BODIES:
                yield self.within(Kind.INDENTATION, body.children[-1], second, host, f"{gap}{other} }}")
            else:
                yield self.within(Kind.INDENTATION, body, second, host, f"{{ {self.text(body)}{gap}{other} }}")
        if one.startswith("if") and first.type == "if_statement" and self._lacks_else(first) and self._may_move(second):
            yield self.instead(Kind.BRANCH, second, host, f"else {other}")
        shared = set(re.findall(r"\w+", one)) & set(re.findall(r"\w+", other))
        is_related = shared & set(place.types) or (PRINTS.search(one) and PRINTS.search(other))
        must_stay = JUMP.match(one) or JUMP.match(other) or self._sets_first(first)
        if is_related and not must_stay and "expression_statement" in (first.type, second.type):
            yield self.within(Kind.PLACE, first, second, host, f"{other}{gap}{one}")

    def _body(self, node: Node) -> Node | None:
        """The one that ends the statement."""
        if node.type == "if_statement":
            if not (other := tree.field(node, "alternative")):
                return tree.field(node, "consequence")
            other = tree.parts(other)[-1] if other.type == "else_clause" else other
            return self._body(other) if other.type == "if_statement" else other
        return tree.field(node, "body") if node.type in LOOPS - {"do_statement"} else None

    def _lacks_else(self, node: Node) -> bool:
        body = self._body(node)
        return bool(body and body.parent and body == tree.field(body.parent, "consequence"))

    def _may_lack_break(self, last: Node) -> bool:
        block = last.parent
        if block and block.type not in BODIES:
            return block.type != "constructor_body"
        around = enclosing(last, LOOPS | FUNCTIONS)
        return bool(block and block.parent and block.parent.type == "if_statement" and around and around.type in LOOPS)

    def _may_move(self, node: Node) -> bool:
        """Java's compiler would find fault with some other line, which does not show the edit that caused it."""
        if self.is_java and (re.search(r"\b(?:return|throw)\b", self.text(node)) or self._sets_first(node)):
            return False
        return can_be_wrapped(node)

    def _sets_first(self, node: Node) -> bool:
        return bool(self.maybe_unset.intersection(re.findall(r"([\w$]+)\s*=(?!=)", self.text(node))))

    def _is_long(self, first: Node, last: Node) -> bool:
        return last.end_byte - first.start_byte > LONGEST_COPY_CHARS
