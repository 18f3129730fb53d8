"""Move a statement into a block, out of one, or past its neighbour."""

import ast

from judge.engine.edits.edit import Kind, Span
from judge.engine.edits.python_repairs.program import LOOPS, Pieces, Program, block_of
from judge.engine.edits.python_sites import Site

COMPOUND = (ast.If, *LOOPS)


def indentation(program: Program, site: Site) -> Pieces:
    if not isinstance(node := site.node, ast.stmt) or (indent := program.indent(node)) is None:
        return
    (block, at), span = block_of(site), program.span(node)
    whole, depths = Span(span.start - len(indent), span.end), []
    if at and isinstance(before := block[at - 1], COMPOUND):
        depths.append(program.indent((before.orelse or before.body)[-1]))
    for outer in site.enclosing():
        if not (isinstance(outer, COMPOUND) and program.span(outer).end == span.end):
            break
        if at:
            depths.append(program.indent(outer))
        elif site.field == "orelse" and isinstance(outer, LOOPS) and outer is not site.above:
            # What an `else` does in the first round belongs after the last.
            assert isinstance(site.above, COMPOUND)
            start = program.source.find("else", program.span(site.above.body[-1]).end)
            line_start = program.source.rfind("\n", 0, start) + 1
            moved = _moved(program, node, program.indent(outer) or "")
            yield program.offer(Kind.INDENTATION, Span(line_start, span.end), [moved] * (0 <= start < span.start))
    yield program.offer(Kind.INDENTATION, whole, (_moved(program, node, it) for it in depths if it is not None))


def places(program: Program, site: Site) -> Pieces:
    if not isinstance(node := site.node, ast.stmt) or (indent := program.indent(node)) is None:
        return
    (block, at), span = block_of(site), program.span(node)
    if not isinstance(node, (ast.Assign, ast.AugAssign, ast.Expr, *COMPOUND)):
        return
    if at + 1 < len(block) and program.indent(after := block[at + 1]) == indent:
        both = Span(span.start, program.span(after).end)
        texts = [f"{program.of(after)}\n{indent}{program.of(node)}"]
        if isinstance(after, LOOPS) and (inner := program.indent(after.body[0])):
            head = program.source[program.span(after).start : (body := program.span(after.body[0]).start)]
            texts += [f"{head}{_moved(program, node, inner).lstrip()}\n{inner}{program.source[body : both.end]}"]
        yield program.offer(Kind.PLACE, both, texts)
    if isinstance(loop := site.above, LOOPS) and isinstance(node, ast.Assign) and not at and site.field == "body":
        start, outer = program.span(loop).start, program.indent(loop)
        hoisted = f"{program.of(node)}\n{outer}{program.source[start : span.start]}pass"
        yield program.offer(Kind.PLACE, Span(start, span.end), [hoisted] * (outer is not None))


def _moved(program: Program, node: ast.stmt, indent: str) -> str:
    return indent + program.of(node).replace(f"\n{program.indent(node)}", f"\n{indent}")
