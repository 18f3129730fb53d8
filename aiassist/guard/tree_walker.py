"""The one walker for every language that tree-sitter parses."""

from tree_sitter import Node, Parser, Tree

from aiassist.guard import rules
from aiassist.guard.grammar import WILDCARD, Grammar, child_at, parts
from aiassist.guard.library import UNKNOWN, Text
from aiassist.guard.reading import MAX_EVAL_DEPTH, Reading, TooComplex, Use
from aiassist.guard.rules import Rule
from aiassist.guard.tree_names import Names

CHUNK_BYTES = 4096
NO_LOOP = -1


def read(source: str, grammar: Grammar, reading: Reading) -> None:
    Walker(grammar.prepare(source, reading), grammar, reading, {}).run()


class Walker:
    def __init__(
        self, source: str, grammar: Grammar, reading: Reading, values: dict[str, str], eval_lines: tuple[int, ...] = ()
    ) -> None:
        reading.check_size(source)
        self.grammar, self.reading = grammar, reading
        self.eval_lines = eval_lines  # where the strings that hold this code are run, outermost first
        self.names = Names(source.encode(errors="replace"), grammar, reading, values)
        # Collected first and resolved afterwards, since a name may be declared below its use.
        self.bindings: list[tuple[Node, list[tuple[str, tuple[str, ...]]]]] = []
        self.uses: list[tuple[Node, int]] = []  # each with the first byte of the loop around it
        self.appends: list[tuple[Node, int]] = []

    def run(self) -> None:
        root = self.parse().root_node
        if root.has_error:
            if self.eval_lines:
                return
            # A declaration may be lost in the part that was not understood.
            self.reading.certain = False
            self.use("", _first_error(root), rule=rules.UNPARSED)
        self.collect(root)
        bound_at_byte = self.resolve_bindings()
        for node, loop_byte in self.uses:
            self.resolve_use(node, loop_byte != NO_LOOP)
        for target, loop_byte in self.appends:
            if isinstance(self.names.value(target), Text) and bound_at_byte.get(self.names.text(target), 0) < loop_byte:
                self.use("+=", target, in_loop=True, rule=self.grammar.slow_append)

    def parse(self) -> Tree:
        def is_late(*_: object) -> bool:
            return self.reading.is_late()

        # Progress is not reported from inside the lexer, which may scan far ahead again and again: end its input.
        def chunk(offset: int, _: object) -> bytes:
            return b"" if is_late() else self.names.source[offset : offset + CHUNK_BYTES]

        try:
            tree = Parser(self.grammar.language).parse(chunk, progress_callback=is_late)  # parsers cannot be shared
        except ValueError as error:
            raise TooComplex from error
        if is_late():
            raise TooComplex
        return tree

    def collect(self, root: Node) -> None:
        grammar, pending = self.grammar, [(root, NO_LOOP)]
        while pending:
            node, loop_byte = pending.pop()
            kind = node.type
            if kind in grammar.names:
                if loop_byte != NO_LOOP and grammar.mentions and self.names.text(node) in grammar.mentions:
                    self.uses.append((node, loop_byte))
                continue
            self.reading.step()
            if kind in grammar.imports and self.collect_imports(node):
                continue
            if kind in grammar.calls:
                self.uses.append((node, loop_byte))
            if kind in grammar.declarations:
                self.declare(node, grammar.declarations[kind])
            if kind in grammar.bindings:
                self.collect_binding(node, loop_byte)
            if kind in grammar.marks and (mark := grammar.marks[kind](node, self.names.text)):
                self.use(mark[0], node, rule=mark[1])
            if kind in grammar.loops:
                loop_byte = node.start_byte
            pending += [(child, loop_byte) for child in reversed(node.named_children)]

    def collect_imports(self, node: Node) -> bool:
        imports = self.grammar.imports[node.type](node, self.names.text)
        for local, full in imports or ():
            self.reading.step()
            if local == WILDCARD:
                self.reading.wildcards.add(full)
            else:
                root, dot, rest = full.partition(".")
                self.names.assign(local, self.grammar.library.named(self.names.values.get(root, root) + dot + rest))
        return imports is not None

    def declare(self, node: Node, field: str) -> None:
        for child in parts(node) if field == WILDCARD else node.children_by_field_name(field):
            if child.type in self.grammar.names and child.start_byte not in self.names.bound_bytes:
                self.reading.own_names.add(name := self.names.text(child))
                self.names.values[name] = UNKNOWN

    def collect_binding(self, node: Node, loop_byte: int) -> None:
        target, value = (child_at(node, path) for path in self.grammar.bindings[node.type])
        operator = self.names.text(node.child_by_field_name("operator"))
        if operator not in ("", "="):
            if operator == "+=" and target and self.grammar.slow_append:
                self.appends.append((target, loop_byte))
            return
        targets = self.names.targets(target)
        self.reading.own_names.update(name for name, _ in targets)
        if value and targets:
            self.bindings.append((value, targets))

    def resolve_bindings(self) -> dict[str, int]:
        bound_at_byte = {}
        for node, targets in self.bindings:
            whole = self.names.value(node)
            for name, members in targets:
                value = whole
                for member in members:
                    value = self.grammar.library.member(value, member)
                self.names.assign(name, value)
                bound_at_byte[name] = node.start_byte
        return bound_at_byte

    def resolve_use(self, node: Node, in_loop: bool) -> None:
        is_call = node.type in self.grammar.calls
        name = self.names.callee(node) if is_call else self.names.value(node)
        if name == UNKNOWN or isinstance(name, Text):
            return
        argument = self.names.argument(node) if is_call else UNKNOWN
        self.use(name, node, in_loop, argument)
        if name in self.grammar.evaluators and isinstance(argument, Text) and len(self.eval_lines) < MAX_EVAL_DEPTH:
            eval_lines = (*self.eval_lines, node.start_point.row + 1)
            Walker(argument, self.grammar, self.reading, self.names.values, eval_lines).run()

    def use(
        self, name: str, node: Node, in_loop: bool = False, argument: str = UNKNOWN, rule: Rule | None = None
    ) -> None:
        line = self.eval_lines[0] if self.eval_lines else node.start_point.row + 1
        self.reading.uses.append(Use(name, line, in_loop, argument, rule))


def _first_error(node: Node) -> Node:
    while child := next((child for child in node.children if child.has_error), None):
        node = child
    return node
