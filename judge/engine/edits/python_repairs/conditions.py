"""Add a condition or a special case, made of what the program already has."""

import ast
import itertools

from judge.engine.edits.edit import Kind, Span
from judge.engine.edits.python_repairs.program import (
    FEW,
    NEUTRAL_VALUES,
    Pieces,
    Program,
    in_a_loop,
    is_test,
)
from judge.engine.edits.python_repairs.sorts import Sort
from judge.engine.edits.python_sites import Site


def missing(program: Program, site: Site) -> Pieces:
    node = site.node
    if isinstance(node, ast.expr) and (is_test(site) or (isinstance(site.above, ast.Return) and _is_truth(node))):
        text, found = program.atom(node), _conditions(program, site, node)
        forms = (f"({form.format(it, text)})" for it in found for form in ("{} and {}", "{} or {}"))
        yield program.offer(Kind.MISSING_CONDITION, node, forms)
    elif (
        isinstance(node, (ast.Expr, ast.AugAssign, ast.Assign, ast.Break)) and in_a_loop(site) and program.indent(node)
    ):
        guarded = (f"if {it}: {program.of(node)}" for it in _conditions(program, site, node))
        yield program.offer(Kind.MISSING_CONDITION, node, guarded)


def _is_truth(node: ast.expr) -> bool:
    return isinstance(node, (ast.Compare, ast.BoolOp))


def _conditions(program: Program, site: Site, near: ast.expr | ast.stmt) -> list[str]:
    numbers, sequences = program.names(site, Sort.NUMBER)[:FEW], program.names(site, Sort.SEQUENCE)[:FEW]
    found = program.nearest((it for it in program.expressions(site.scope) if isinstance(it, ast.Compare)), near)[:FEW]
    found += (f"{name} {it}" for name in numbers for it in ("> 0", "== 0", "< 0", "!= 0"))
    found += (f"{a} {it} {b}" for a, b in itertools.combinations(numbers, 2) for it in ("==", "!=", "<", ">"))
    found += (f"{it}{name}" for name in sequences for it in ("", "not "))
    return found + [
        f"{a} {it}" for a in numbers[:2] for b in sequences if a != b for it in (f"not in {b}", f"< len({b})")
    ]


def special_cases(program: Program, site: Site) -> Pieces:
    """At the start of a function."""
    if not isinstance(node := site.node, ast.FunctionDef):
        return
    first = next(iter(node.body[ast.get_docstring(node) is not None :]), None)
    if not first or not (indent := program.indent(first)):
        return
    tests = []
    for name in [it.arg for it in node.args.args][:FEW]:
        is_number = program.sort(ast.Name(name), site) & Sort.NUMBER
        tests += [
            f"not {name}",
            *([f"{name} == 1", f"{name} < 0", f"{name} < 2"] if is_number else [f"len({name}) == 1"]),
        ]
    start = program.span(first).start
    texts = (f"if {test}: return {value}\n{indent}" for test in tests for value in NEUTRAL_VALUES)
    yield program.offer(Kind.SPECIAL_CASE, Span(start, start), texts)
