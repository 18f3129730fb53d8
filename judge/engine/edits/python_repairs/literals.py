"""Other numbers, texts and initial values."""

import ast
import re

from judge.engine.edits.edit import Kind, Span
from judge.engine.edits.python_repairs.program import NEUTRAL_VALUES, Pieces, Program, is_value
from judge.engine.edits.python_repairs.sorts import Sort
from judge.engine.edits.python_sites import Site

MIRROR = str.maketrans("()[]{}<>", ")(][}{><")
OTHER_BRACKETS = ("(", ")", "[", "]", "{", "}", "<", ">")
LONGEST_SPELLED_CHARS = 16
DECIMALS = re.compile(r"(?<=\.)\d(?=f)")


def texts(program: Program, site: Site) -> Pieces:
    node = site.node
    if isinstance(node, ast.JoinedStr) or (isinstance(node, ast.Constant) and is_value(site)):
        written = program.of(node)
        if DECIMALS.search(written):
            yield program.offer(Kind.FORMAT, node, (DECIMALS.sub(str(count), written) for count in range(10)))
    if not (isinstance(node, ast.Constant) and isinstance(text := node.value, str) and is_value(site)):
        return
    others = [text.upper(), text.lower(), text.capitalize(), text.strip(), text.translate(MIRROR), "", " "]
    others += OTHER_BRACKETS if text in OTHER_BRACKETS else [text + text.swapcase(), f"{text} ", f"{text}.", "\n", ","]
    if len(text) <= LONGEST_SPELLED_CHARS:
        others += (text[:at] + text[at + 1 :] for at in range(len(text)))
    borrowed = program.nearest((it for it in program.constants if isinstance(it.value, str)), node)
    yield program.offer(Kind.TEXT, node, [*(repr(other) for other in others if other != text), *borrowed])


def values(program: Program, site: Site) -> Pieces:
    node = site.node
    if not (isinstance(node, ast.expr) and is_value(site)):
        return
    is_constant = isinstance(node, ast.Constant) or program.of(node) in NEUTRAL_VALUES
    if isinstance(site.above, ast.Assign) and is_constant:
        firsts = [f"{name}[0]" for name in program.names(site, Sort.ITEMS)]
        extremes = ['float("inf")', '-float("inf")', *firsts] if program.sort(node, site) == Sort.NUMBER else []
        yield program.offer(Kind.INITIAL, node, [*NEUTRAL_VALUES, *extremes, *program.names(site)])
    elif isinstance(site.above, (ast.Return, ast.IfExp)) and is_constant:
        lengths = [f"len({name})" for name in program.names(site, Sort.SEQUENCE)]
        yield program.offer(Kind.VALUE, node, [*NEUTRAL_VALUES, *program.names(site), *lengths])
    if isinstance(node, ast.Constant) and type(value := node.value) in (int, float):
        assert isinstance(value, (int, float))
        numbers = program.nearest((it for it in program.constants if type(it.value) in (int, float)), node)
        near = [value + 2, value - 2, value * 10, value // 10, 0, 1, 2, 10] if value < 1e30 else []
        near += [value + 1, value - 1, value / 10] if isinstance(value, float) else []
        yield program.offer(Kind.VALUE, node, [*(repr(it) for it in near if it >= 0), *numbers])
        yield program.offer(Kind.EXPRESSION, node, program.names(site, Sort.NUMBER))
    elif isinstance(node, ast.Name) and program.sort(node, site) & Sort.NUMBER:
        yield program.offer(Kind.EXPRESSION, node, ["0", "1", "2"])


def repeated(program: Program, site: Site) -> Pieces:
    """One slip that a function makes in each of its returns."""
    if not isinstance(site.node, ast.FunctionDef):
        return
    returned = [it.value for it in site.scope.own_nodes if isinstance(it, ast.Return) and it.value]
    written = [program.of(it) for it in returned]
    if "True" in written and "False" in written:
        yield from _replaced(program, Kind.OPPOSITE, returned, {"True": "False", "False": "True"})
    for text in {program.of(it) for it in returned if isinstance(it, ast.Constant)}:
        for other in NEUTRAL_VALUES if written.count(text) > 1 else ():
            yield from _replaced(program, Kind.VALUE, returned, {text: other})


def _replaced(program: Program, kind: Kind, nodes: list[ast.expr], swaps: dict[str, str]) -> Pieces:
    spans = sorted(program.span(node) for node in nodes if program.of(node) in swaps)
    text, end = "", spans[0].start
    for span in spans:
        text, end = text + program.source[end : span.start] + swaps[program.source[slice(*span)]], span.end
    yield program.offer(kind, Span(spans[0].start, end), [text])
