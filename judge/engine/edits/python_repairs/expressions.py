"""Rearrange an expression, or put another in its place."""

import ast
import itertools

from judge.engine.edits.edit import Kind, Span
from judge.engine.edits.python_pieces import operator_after
from judge.engine.edits.python_repairs.program import Pieces, Program, is_test, is_value
from judge.engine.edits.python_repairs.sorts import Sort
from judge.engine.edits.python_sites import Site

COMPARISONS = ("==", "!=", "<", "<=", ">", ">=")
KINDRED = {"is": ("==", "is not"), "is not": ("!=", "is"), "==": ("in", "is"), "!=": ("not in",), "in": ("==",)}
ARITHMETIC = ("+", "-", "*", "//", "/", "%", "**")
MOST_ITEMS = 12


def operators(program: Program, site: Site) -> Pieces:
    match site.node:
        case ast.Compare(left, _, others):
            for operand in [left, *others[:-1]]:
                word = program.source[slice(*(span := operator_after(program.text, operand)))]
                kindred = (f" {it} " for it in KINDRED.get(word, ()))
                yield program.offer(Kind.COMPARISON, span, [*(COMPARISONS if word in COMPARISONS else ()), *kindred])
        case ast.BinOp(left):
            yield program.offer(Kind.ARITHMETIC, operator_after(program.text, left), ARITHMETIC)
        case ast.AugAssign(target):
            yield program.offer(Kind.ARITHMETIC, operator_after(program.text, target), (f"{it}=" for it in ARITHMETIC))
        case ast.BoolOp(word, values) as node:
            if len(values) > 2:
                other = " or " if isinstance(word, ast.And) else " and "
                yield program.offer(Kind.LOGIC, node, [f"({other.join(map(program.atom, values))})"])
            if isinstance(first := values[0], ast.Compare) and not isinstance(values[1], (ast.Compare, ast.BoolOp)):
                # `a == 1 or 2`
                head = program.source[program.span(first).start : operator_after(program.text, first.left).end]
                whole = [program.of(first), *(f"{head} {program.atom(it)}" for it in values[1:])]
                yield program.offer(Kind.LOGIC, node, [f" {type(word).__name__.lower()} ".join(whole)])


def negations(program: Program, site: Site) -> Pieces:
    if not (is_value(site) and isinstance(node := site.node, ast.expr)) or isinstance(node, ast.Compare):
        return
    if is_test(site) or (isinstance(site.above, (ast.BoolOp, ast.Return)) and program.sort(node, site) & Sort.TRUTH):
        yield program.offer(Kind.NEGATION, node, [f"not {program.atom(node)}"])


def order(program: Program, site: Site) -> Pieces:
    match site.node:
        case ast.Tuple(items) | ast.List(items) | ast.Set(items) | ast.Call(_, items) if len(items) <= MOST_ITEMS:
            for one, other in itertools.pairwise(items):
                yield from _exchanged(program, one, other)
                if not isinstance(site.node, ast.Call):
                    both = Span(program.span(one).start, program.span(other).end)
                    yield program.offer(Kind.OPERAND, both, [program.of(one), program.of(other)])
            if len(items) == 3:
                yield from _exchanged(program, items[0], items[2])
        case ast.BinOp(one, ast.Add(), other) if program.sort(site.node, site) != Sort.NUMBER:
            yield from _exchanged(program, one, other)
        case (
            ast.IfExp(_, one, other)
            | ast.BinOp(one, ast.Pow(), other)
            | ast.Compare(one, [ast.In() | ast.NotIn()], [other])
            | ast.Subscript(ast.Subscript(_, one), other)
            | ast.BoolOp(_, [one, other])
        ):
            yield from _exchanged(program, one, other)
        case ast.Assign([ast.Name() | ast.Subscript() as one], ast.Name() | ast.Subscript() as other):
            yield from _exchanged(program, one, other)


def _exchanged(program: Program, one: ast.expr, other: ast.expr) -> Pieces:
    first, second = program.span(one), program.span(other)
    text = program.of(other) + program.source[first.end : second.start] + program.of(one)
    yield program.offer(Kind.ORDER, Span(first.start, second.end), [text])


def grouping(program: Program, site: Site) -> Pieces:
    """Of three operands in a row: both ways to group them, and the row without the middle one."""
    node = site.node
    if isinstance(node, (ast.List, ast.Tuple)) and is_value(site) and node.elts:
        inside = ", ".join(map(program.of, node.elts))
        yield program.offer(Kind.BRACKETS, node, [f"({inside},)" if isinstance(node, ast.List) else f"[{inside}]"])
    if not (isinstance(node, (ast.BinOp, ast.BoolOp)) and (sides := _sides(node))):
        return
    rows = [((*inner, sides[1]), sides[0])] if (inner := _sides(sides[0])) else []
    rows += [((sides[0], *inner), inner[0])] if (inner := _sides(sides[1])) else []
    for operands, before_second in rows:
        a, b, c = map(program.atom, operands)
        one, two = (program.source[slice(*operator_after(program.text, it))] for it in (operands[0], before_second))
        yield program.offer(Kind.BRACKETS, node, [f"({a} {one} {b}) {two} {c}", f"{a} {one} ({b} {two} {c})"])
        yield program.offer(Kind.OPERAND, node, [f"{a} {one} {c}"])


def _sides(node: ast.expr) -> tuple[ast.expr, ast.expr] | None:
    match node:
        case ast.BinOp(left, _, right) | ast.BoolOp(_, [left, right]):
            return left, right
    return None


def names(program: Program, site: Site) -> Pieces:
    """Beyond the scope's own variables for each other: targets, outer variables, and names that are misspelt."""
    if isinstance(node := site.node, ast.Name) and (
        is_value(site) or isinstance(site.above, (ast.Assign, ast.AugAssign))
    ):
        yield program.offer(Kind.NAME, node, program.names(site))


def others(program: Program, site: Site) -> Pieces:
    node = site.node
    if not (is_value(site) and isinstance(node, (ast.Name, ast.Call, ast.Subscript, ast.BinOp, ast.Constant))):
        return
    sort = program.sort(node, site)
    fitting = (it for it in program.expressions(site.scope) if isinstance(it, (ast.Call, ast.Subscript)))
    texts = program.nearest((it for it in fitting if program.sort(it, site) & sort), node)[:4]
    if not isinstance(node, (ast.Name, ast.Constant)):
        texts += program.names(site, sort)
    if sort & Sort.NUMBER and not isinstance(node, ast.Constant):
        texts += (f"len({name})" for name in program.names(site, Sort.SEQUENCE)[:3])
    if isinstance(site.above, (ast.Assign, ast.Return)) and sort & Sort.NUMBER:
        texts += (f"-{name}" for name in program.names(site, Sort.NUMBER))
    yield program.offer(Kind.EXPRESSION, node, texts)
