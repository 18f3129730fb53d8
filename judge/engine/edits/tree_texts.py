"""Repairs of what a C, C++ or Java program prints, and of the formats that it reads by."""

import re
from collections import defaultdict
from collections.abc import Callable, Sequence

from tree_sitter import Node

from judge.engine.edits import literals
from judge.engine.edits import tree_reading as tree
from judge.engine.edits.edit import Kind, Span
from judge.engine.edits.literals import Rewrite
from judge.engine.edits.tree_hosts import FUNCTIONS, Place
from judge.engine.edits.tree_repairs import PRINTS, READS, Pieces, Repairs, enclosing

PRINTED_STREAM = re.compile(r"(?:std::)?cout\s*<<")
LONGEST_LITERAL_CHARS = 200


class Texts(Repairs):
    def __init__(self, language: str, source: str, span: Callable[[Node], Span]) -> None:
        super().__init__(language, source, span)
        self._printed = literals.PRINTED_BY_C if "printf" in source and not self.is_java else literals.PRINTED
        self._by_function: dict[Node | None, list[tuple[Node, Place]]] = defaultdict(list)

    def at(self, node: Node, place: Place) -> Pieces:
        if not place.host:
            return
        if node.type == "string_literal" and re.fullmatch(f'"(?!").{{0,{LONGEST_LITERAL_CHARS}}}"', self.text(node)):
            yield from self._literal(node, place)
        elif node.type in ("char_literal", "character_literal"):
            inside = self.text(node)[1:-1]
            others = literals.CHARACTERS.get(inside, (inside.swapcase(),) if len(inside) == 1 else ())
            yield self.instead(Kind.TEXT, node, place.host, *(f"'{it}'" for it in others))
        elif (name := self.callee(node)) in ("print", "println") and (word := tree.field(node, "name")):
            arguments = tree.parts(tree.field(node, "arguments"))
            if arguments:
                yield self.instead(Kind.FORMAT, word, place.host, "print" if name == "println" else "println")
            if len(arguments) == 1 and arguments[0].type != "string_literal":
                value = self.text(arguments[0])
                rounded = (f'String.format("%.{places}f", {value})' for places in (1, 2, 3, 6))
                yield self.instead(Kind.FORMAT, arguments[0], place.host, f'({value}) + " "', *rounded)
        elif node.type == "expression_statement" and PRINTED_STREAM.match(self.text(node)):
            yield from self._stream(node, place)

    def at_end(self) -> Pieces:
        """A slip in printing is seldom made once: `Yes` and `No`, or a prompt for each number."""
        for found in self._by_function.values():
            nodes, place = [node for node, _ in found], found[0][1]
            for kind, rewrite in self._printed:
                yield from self._together(kind, {node: rewrite(self._inside(node)) for node in nodes}, place)
            prompts = {node: "" for node in nodes if self._may_be_prompt(node)}
            bare = {node: literals.without_label(self._inside(node)) for node in nodes}
            wordless = {node: literals.only_fields(it) for node, it in bare.items() if literals.has_words(it)}
            for changes in (prompts, bare | prompts, bare | wordless | prompts):
                yield from self._together(Kind.TEXT, changes, place)

    def _literal(self, node: Node, place: Place) -> Pieces:
        assert place.host
        rewrites: Sequence[tuple[Kind, Rewrite]] = literals.COMPARED
        if self.callee(node.parent and node.parent.parent) == "scanf":
            rewrites = literals.SCANNED
        elif PRINTS.search(self.source[place.host.start : place.host.end]):
            rewrites = [*self._printed, (Kind.TEXT, literals.only_fields)]
            self._by_function[enclosing(node, FUNCTIONS)].append((node, place))
        for kind, rewrite in rewrites:
            yield self.instead(kind, node, place.host, f'"{rewrite(self._inside(node))}"')

    def _stream(self, node: Node, place: Place) -> Pieces:
        text = self.text(node)
        stream, items = text.split("<<", 1)
        ends = [f'{text[:-1]} << "{end}";' for end in (" ", r"\n")]
        ends += [re.sub(r"(?:std::)?endl", gap, text) for gap in ('" "', '""')]
        if re.search(r"\b(?:double|float)\b", self.source):
            ends += [f"{stream.strip()}.precision({n}), {stream}<< std::fixed <<{items}" for n in literals.DECIMALS]
        yield self.instead(Kind.FORMAT, node, place.host, *ends)
        chain = tree.parts(node)[0]
        while (left := tree.field(chain, "left")) and (item := tree.field(chain, "right")):
            before = tree.field(left, "right")
            if before and not any(it.type.endswith("_literal") or "endl" in self.text(it) for it in (before, item)):
                yield self.instead(Kind.FORMAT, item, place.host, f'" " << {self.text(item)}')
            chain = left

    def _together(self, kind: Kind, changes: dict[Node, str], place: Place) -> Pieces:
        nodes = sorted((it for it in changes if changes[it] != self._inside(it)), key=lambda it: it.start_byte)
        if len(nodes) > 1:
            gaps = ["", *map(self.between, nodes, nodes[1:])]
            text = "".join(f'{gap}"{changes[node]}"' for gap, node in zip(gaps, nodes, strict=True))
            yield self.across(kind, nodes[0], nodes[-1], place, text)

    def _may_be_prompt(self, node: Node) -> bool:
        """It has words, and input is read by the next statement."""
        statement = enclosing(node, {"expression_statement"})
        following = statement and statement.next_named_sibling
        return literals.has_words(self._inside(node)) and bool(READS.search(self.text(following)))

    def _inside(self, literal: Node) -> str:
        return self.text(literal)[1:-1]
