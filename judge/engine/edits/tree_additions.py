"""Put a missing statement at the end of a branch or a loop, or after a loop, in a C, C++ or Java program.

It is a line break, a count's return to 0, or a short statement that the function has elsewhere.
"""

import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import replace

from tree_sitter import Node

from judge.engine.edits.edit import Kind, Span
from judge.engine.edits.tree_hosts import FUNCTIONS, Place
from judge.engine.edits.tree_repairs import ACCUMULATED, LOOPS, PRINTS, READS, Pieces, Repairs, enclosing
from judge.engine.edits.tree_runs import BODIES, SEQUENCES, statements_of

ENDLESS = re.compile(r"\(\s*(?:true|;\s*;)")  # Java allows nothing after such a loop
LONGEST_STATEMENT_CHARS = 40
LONGEST_LOOP_CHARS = 600
MOST_PER_PLACE = 6


class Additions(Repairs):
    def __init__(self, language: str, source: str, span: Callable[[Node], Span]) -> None:
        super().__init__(language, source, span)
        self._models: dict[Node | None, list[Node]] = defaultdict(list)  # by their function
        self._places: list[tuple[Node, Place]] = []

    def at(self, node: Node, place: Place) -> Pieces:
        if not place.in_function or place.fixed or not (above := node.parent):
            return iter(())
        text, is_simple = self.text(node), node.type == "expression_statement" and bool(place.host)
        if is_simple and 1 < len(text) <= LONGEST_STATEMENT_CHARS and not READS.search(text):
            self._models[enclosing(node, FUNCTIONS)].append(node)
        is_loop = node.type in LOOPS and len(text) <= LONGEST_LOOP_CHARS and not ENDLESS.search(text)
        if (is_simple and self._ends_a_body(node, above)) or (is_loop and above.type in SEQUENCES):
            self._places.append((node, replace(place, types=dict(place.types))))  # later names are out of sight
        return iter(())

    def at_end(self) -> Pieces:
        for node, place in self._places:
            models, text = self._models[enclosing(node, FUNCTIONS)], self.text(node)
            nearest = sorted(models, key=lambda it: abs(it.start_byte - node.end_byte))[: 4 * MOST_PER_PLACE]
            counts = {name for it in nearest for name in ACCUMULATED.findall(self.text(it)) if name in place.types}
            added = [self._line_break()] if any(PRINTS.search(self.text(it)) for it in nearest) else []
            added += [f"{name} = 0;" for name in sorted(counts) if enclosing(node, LOOPS)][:2]
            added += [self.text(it) for it in nearest if it != node and self.is_known(it, place)]
            form = "{} {}" if node.parent and node.parent.type in SEQUENCES else "{{ {} {} }}"
            texts = [form.format(text, it) for it in dict.fromkeys(added)][:MOST_PER_PLACE]
            yield self.across(Kind.MISSING_STATEMENT, node, node, place, *texts)

    def _ends_a_body(self, node: Node, above: Node) -> bool:
        if above.type in BODIES:
            if statements_of(above)[-1] != node or not above.parent:
                return False
            above = above.parent
        return above.type in ("if_statement", "else_clause", *LOOPS)

    def _line_break(self) -> str:
        if self.is_java:
            return "System.out.println();"
        return r'std::cout << "\n";' if "cout" in self.source else r'printf("\n");'
