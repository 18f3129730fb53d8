"""Add a step, a term, a condition or a statement, made of what the program already has."""

import ast
import itertools

from judge.engine.edits.edit import Kind, Span
from judge.engine.edits.python_repairs.program import (
    LOOPS,
    NEUTRAL_VALUES,
    Pieces,
    Program,
    block_of,
    is_test,
    is_value,
)
from judge.engine.edits.python_repairs.sorts import Sort
from judge.engine.edits.python_sites import Site

# For each kind and sort: `{0}` is the expression, and `{1}` the same with brackets where it needs them.
STEPS = {
    (Kind.MISSING_CALL, Sort.NUMBER): "abs({0}); round({0}); max({0}, 0)",
    (Kind.MISSING_CALL, Sort.TEXT): "{1}.lower(); {1}.upper(); {1}.strip(); {1}.split()",
    (Kind.MISSING_CALL, Sort.SEQUENCE): "sorted({0}); set({0}); len({0}); {1}[::-1]; {1}[:]; sorted(set({0}))",
    (Kind.MISSING_CALL, Sort.ITEMS): 'sum({0}); max({0}); min({0}); "".join({0}); " ".join(map(str, {0}))',
    (Kind.CONVERSION, Sort.NUMBER | Sort.TEXT): "int({0}); float({0}); str({0})",
    (Kind.CONVERSION, Sort.SEQUENCE): "list({0}); tuple({0}); list(map(int, {0}))",
    (Kind.PART, Sort.SEQUENCE): "{1}[1:]; {1}[:-1]; {1}[0]; {1}[-1]",
    (Kind.OFFSET, Sort.NUMBER): "({1} + 1); ({1} - 1)",
    (Kind.NEGATION, Sort.NUMBER): "-{1}",
}
FEW = 4


def steps(program: Program, site: Site) -> Pieces:
    if not (isinstance(node := site.node, ast.expr) and is_value(site)):
        return
    sort, texts = program.sort(node, site), (program.of(node), program.atom(node))
    if isinstance(node, ast.Constant):
        yield program.offer(Kind.NEGATION, node, [f"(-{texts[0]})"] * (sort == Sort.NUMBER and node.value != 0))
        return
    for (kind, wanted), forms in STEPS.items():
        if sort & wanted:
            yield program.offer(kind, node, (form.format(*texts) for form in forms.split("; ")))
    own = [it.name for it in program.functions if len(it.args.args) == 1 and it is not site.scope.node]
    yield program.offer(Kind.MISSING_CALL, node, (f"{name}({texts[0]})" for name in own[:FEW]))
    if sort & Sort.SEQUENCE and isinstance(node, ast.Name):
        numbers = [name for name in program.names(site, Sort.NUMBER) if name != node.id][:FEW]
        yield program.offer(
            Kind.PART, node, (f"{node.id}[{it.format(n)}]" for n in numbers for it in ("{}", ":{}", "{}:"))
        )


def terms(program: Program, site: Site) -> Pieces:
    node = site.node
    if not (isinstance(node, ast.expr) and is_value(site) and program.sort(node, site) & Sort.NUMBER):
        return
    if isinstance(site.above, (ast.Assign, ast.AugAssign, ast.Return, ast.Subscript, ast.Compare, ast.Call, ast.Slice)):
        known = program.names(site, Sort.NUMBER)[:FEW] * (not isinstance(node, ast.Constant))
        more = [f"{sign} {name}" for name in known for sign in ("+", "-", "*", "%")]
        more += ["* 2", "// 2", "** 2", "% 2", "% 10"] * bool(known)
        yield program.offer(Kind.MISSING_TERM, node, (f"({program.atom(node)} {it})" for it in more))


def statements(program: Program, site: Site) -> Pieces:
    """After the last statement of a block in a loop, and before a loop."""
    if not isinstance(node := site.node, ast.stmt) or (indent := program.indent(node)) is None:
        return
    (block, at), span, numbers = block_of(site), program.span(node), program.names(site, Sort.NUMBER)
    loop = next((it for it in site.enclosing() if isinstance(it, LOOPS)), None)
    if loop and at + 1 == len(block) and not isinstance(node, (ast.Return, ast.Break, ast.Continue)):
        texts = ["break", "continue", *(f"{name} {it}" for name in numbers for it in ("+= 1", "-= 1", "= 0"))]
        texts += (f"{name} = {it}" for name in program.names(site, Sort.SEQUENCE)[:FEW] for it in ("[]", '""'))
        texts += (f"{one} = {other}" for one, other in itertools.permutations(program.names(site)[:FEW], 2))
        yield program.offer(Kind.MISSING_STATEMENT, Span(span.end, span.end), (f"\n{indent}{it}" for it in texts))
    if isinstance(node, LOOPS):
        updated = (it.target for it in ast.walk(node) if isinstance(it, ast.AugAssign))
        texts = [f"{name} = {it}" for name in program.nearest(updated, node) for it in ("0", "1", "[]", '""')]
        texts += (f"{name}.sort()" for name in program.names(site, Sort.ITEMS)[:FEW])
        yield program.offer(Kind.MISSING_STATEMENT, Span(span.start, span.start), (f"{it}\n{indent}" for it in texts))


def conditions(program: Program, site: Site) -> Pieces:
    node = site.node
    if isinstance(node, ast.expr) and (is_test(site) or (isinstance(site.above, ast.Return) and _is_truth(node))):
        text, found = program.atom(node), _conditions(program, site, node)
        forms = (f"({form.format(it, text)})" for it in found for form in ("{} and {}", "{} or {}"))
        yield program.offer(Kind.MISSING_CONDITION, node, forms)
    elif isinstance(node, (ast.Expr, ast.AugAssign, ast.Assign, ast.Break)) and program.indent(node):
        if any(isinstance(it, LOOPS) for it in site.enclosing()):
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
    first = next(
        (
            it
            for it in node.body
            if not isinstance(getattr(it, "value", None), ast.Constant) or not isinstance(it, ast.Expr)
        ),
        None,
    )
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
