"""Find a host for an edit that touches several statements of a C, C++ or Java program."""

from collections.abc import Callable

from tree_sitter import Node

from judge.engine.edits import tree_reading as tree
from judge.engine.edits.edit import Host, Span

BODIES = {"compound_statement", "block"}
SEQUENCES = {*BODIES, "case_statement", "switch_block_statement_group", "constructor_body"}
# Braces around these would hide a name or a label from the rest of the block.
UNWRAPPABLE = {"case_statement", "labeled_statement"}


def can_be_wrapped(node: Node) -> bool:
    is_statement = node.type.endswith("_statement") or node.type in (*BODIES, "switch_expression", ";")
    return is_statement and node.type not in UNWRAPPABLE and not node.has_error


def statements_of(node: Node) -> list[Node]:
    return [child for child in node.children if (child.is_named or child.type == ";") and not child.is_extra]


def host_around(first: Node, last: Node, span: Callable[[Node], Span]) -> Host | None:
    """Hosts may nest but not overlap. So a row of statements is halved for as long as one half holds both nodes."""
    above: Node | None = first
    while above and not (above.end_byte >= last.end_byte and (above.type in SEQUENCES or can_be_wrapped(above))):
        above = above.parent
    while above and above.type in SEQUENCES:
        row = _row_around(above, first)
        if row and row[-1].end_byte >= last.end_byte:
            while len(row) > 1 and (half := _half_around(row, first, last)):
                row = half
            return Host(span(row[0]).start, span(row[-1]).end, "statement")
        if above.type in BODIES and not (above.parent and above.parent.type.startswith("switch")):
            break
        above = above.parent
    return Host(*span(above), "statement") if above and can_be_wrapped(above) else None


def _row_around(sequence: Node, inner: Node) -> list[Node]:
    """The unbroken row of statements that holds it."""
    row: list[Node] = []
    for statement in statements_of(sequence):
        if can_be_wrapped(statement) and statement != tree.field(sequence, "value"):
            row.append(statement)
        elif statement.end_byte > inner.start_byte:
            break
        else:
            row = []
    return row if row and row[0].start_byte <= inner.start_byte < row[-1].end_byte else []


def _half_around(row: list[Node], first: Node, last: Node) -> list[Node] | None:
    halves = row[: len(row) // 2], row[len(row) // 2 :]
    return next(
        (it for it in halves if it[0].start_byte <= first.start_byte and last.end_byte <= it[-1].end_byte), None
    )
