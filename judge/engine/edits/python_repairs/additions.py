"""Add a step, a term or a statement, made of what the program already has."""

import ast
import itertools

from judge.engine.edits.edit import Kind, Span
from judge.engine.edits.python_pieces import operator_after
from judge.engine.edits.python_repairs.program import (
    FEW,
    LOOPS,
    Pieces,
    Program,
    block_of,
    in_a_loop,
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


def steps_on_both_sides(program: Program, site: Site) -> Pieces:
    match site.node:
        case ast.Compare(left, [_], [right]) as node if not isinstance(right, ast.Constant):
            word = program.source[slice(*operator_after(program.text, left))]
            sort = program.sort(left, site) & program.sort(right, site)
            for (kind, wanted), forms in STEPS.items():
                if sort & wanted and kind in (Kind.MISSING_CALL, Kind.CONVERSION):
                    pairs = (
                        [form.format(program.of(it), program.atom(it)) for it in (left, right)]
                        for form in forms.split("; ")
                    )
                    yield program.offer(kind, node, map(f" {word} ".join, pairs))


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
    if in_a_loop(site) and at + 1 == len(block) and not isinstance(node, (ast.Return, ast.Break, ast.Continue)):
        texts = ["break", "continue", *(f"{name} {it}" for name in numbers for it in ("+= 1", "-= 1", "= 0"))]
        texts += (f"{name} = {it}" for name in program.names(site, Sort.SEQUENCE)[:FEW] for it in ("[]", '""'))
        texts += (f"{one} = {other}" for one, other in itertools.permutations(program.names(site)[:FEW], 2))
        yield program.offer(Kind.MISSING_STATEMENT, Span(span.end, span.end), (f"\n{indent}{it}" for it in texts))
    if isinstance(node, LOOPS):
        updated = (it.target for it in ast.walk(node) if isinstance(it, ast.AugAssign))
        texts = [f"{name} = {it}" for name in program.nearest(updated, node) for it in ("0", "1", "[]", '""')]
        texts += (f"{name}.sort()" for name in program.names(site, Sort.ITEMS)[:FEW])
        yield program.offer(Kind.MISSING_STATEMENT, Span(span.start, span.start), (f"{it}\n{indent}" for it in texts))
