"""Another function, other arguments, or no call at all."""

import ast

from judge.engine.edits.edit import Kind, Span
from judge.engine.edits.python_repairs.program import Pieces, Program, is_value
from judge.engine.edits.python_sites import Site

FAMILIES = """min max sum len; int float round abs str; sorted reversed list set tuple; floor ceil round int; ord chr;
    bin hex oct; range enumerate"""
METHOD_FAMILIES = """append extend add remove; pop remove; sort reverse; lower upper swapcase title capitalize;
    islower isupper isalpha isdigit isalnum; strip lstrip rstrip split; index find count rfind; keys values items;
    startswith endswith; floor ceil trunc; union intersection difference; read readline; remove discard"""
KEYWORDS = {
    **dict.fromkeys(("sorted", "sort"), ("reverse=True", "key=len", "key=abs", "key=lambda it: it[1]")),
    **dict.fromkeys(("min", "max"), ("key=len", "key=abs", "default=0", "default=None")),
    "print": ('end=""', 'end=" "', 'sep=""', 'sep="\\n"'),
    "split": ('","', '" "'),
    "enumerate": ("1",),
    "round": ("1", "2"),
    "pop": ("0",),
    "range": ("-1", "2"),
    "get": ("0",),
    "int": ("2",),
    "replace": ("1",),
}


def other_functions(program: Program, site: Site) -> Pieces:
    match site.node:
        case ast.Call(ast.Name(name) | ast.Attribute(_, name) as callee):
            families = FAMILIES if isinstance(callee, ast.Name) else METHOD_FAMILIES
            others = [it for family in map(str.split, families.split(";")) if name in family for it in family]
            if isinstance(callee, ast.Name) and not others:
                others = [it.name for it in program.functions if name != "print"][:4]
            end = program.span(callee).end
            yield program.offer(Kind.FUNCTION, Span(end - len(name), end), others)
        case ast.Attribute() as node if is_value(site):
            yield program.offer(Kind.MISSING_CALL, node, [f"{program.of(node)}()"])


def arguments(program: Program, site: Site) -> Pieces:
    if not isinstance(node := site.node, ast.Call):
        return
    name = getattr(node.func, "id", None) or getattr(node.func, "attr", "")
    given = [program.of(it) for it in (*node.args, *node.keywords)]  # type: ignore[arg-type]
    lists = [given[:at] + given[at + 1 :] for at in range(len(given)) if len(given) > 1 or name in ("input", *KEYWORDS)]
    lists += [[*given, more] for more in KEYWORDS.get(name, ())]
    if name == "range" and len(given) == 1:
        starts = ["1", *(it for known in program.names(site)[:3] for it in (known, f"{known} + 1"))]
        lists += [["1", f"{given[0]} + 1"], [f"{given[0]} - 1", "-1", "-1"], *([it, *given] for it in starts)]
    if name == "print" and len(node.args) == 1:
        lists += [[f"*{program.atom(node.args[0])}", *given[1:]]]
    kind, callee = Kind.FORMAT if name in ("print", "input") else Kind.ARGUMENT, program.atom(node.func)
    yield program.offer(kind, node, (f"{callee}({', '.join(it)})" for it in lists))


def without_a_step(program: Program, site: Site) -> Pieces:
    if not is_value(site):
        return
    match site.node:
        case ast.Call(callee, given) as node:
            kept = [callee.value] if isinstance(callee, ast.Attribute) else []
            yield program.offer(Kind.CALL, node, map(program.atom, [*kept, *given[:2]]))
        case ast.Subscript(whole, ast.Slice(lower, upper, step)) as node:
            parts = [program.of(it) if it else "" for it in (lower, upper, step)]
            slices = [f"{parts[0]}:", f":{parts[1]}", f"{parts[1]}:{parts[0]}", f"{parts[0] or 1}:{parts[1] or -1}"]
            slices += [f"{parts[0] or 1}:{parts[1]}", f"{parts[0]}:{parts[1] or -1}", parts[0] or parts[1] or "0"]
            yield program.offer(Kind.PART, node, [program.of(whole), *(f"{program.of(whole)}[{it}]" for it in slices)])
        case ast.Subscript(whole, index) as node:
            ends = (
                f"{program.of(whole)}[{it}]" for it in ("0", "-1", f"{program.of(index)}:", f":{program.of(index)}")
            )
            yield program.offer(Kind.PART, node, [program.of(whole), program.atom(index), *ends])
        case ast.List([only]) | ast.Tuple([only]) as node:
            yield program.offer(Kind.BRACKETS, node, [program.atom(only)])
