"""Edits that put in what a Python program lacks. Each rule looks at one node, and offers texts for one span."""

from collections.abc import Iterator

from judge.engine.edits.pieces import Piece
from judge.engine.edits.python_repairs import additions, blocks, calls, conditions, expressions, literals, statements
from judge.engine.edits.python_repairs.program import Program
from judge.engine.edits.python_sites import PythonText

# Those that offer most, and mend least, come last: the list of a long program is cut short.
RULES = [
    literals.texts,
    literals.values,
    literals.repeated,
    calls.other_functions,
    calls.arguments,
    calls.without_a_step,
    expressions.operators,
    expressions.negations,
    expressions.order,
    expressions.grouping,
    expressions.names,
    statements.results,
    statements.assignments,
    statements.branches,
    blocks.indentation,
    blocks.places,
    additions.steps,
    additions.steps_on_both_sides,
    additions.statements,
    additions.terms,
    expressions.others,
    conditions.missing,
    conditions.special_cases,
]


def repairs_of(text: PythonText) -> Iterator[Piece]:
    program = Program(text)
    return (piece for rule in RULES for site in text.sites for piece in rule(program, site))
