"""Give a statement another form."""

import ast

from judge.engine.edits.edit import Kind, Span
from judge.engine.edits.python_repairs.program import Pieces, Program, block_of, in_a_loop
from judge.engine.edits.python_sites import Site

IN_PLACE = {"sort", "reverse", "append", "extend", "insert", "remove", "add", "update"}  # these return None


def results(program: Program, site: Site) -> Pieces:
    in_function = isinstance(site.scope.node, ast.FunctionDef)
    match site.node:
        case ast.Expr(ast.Call(ast.Name("print"), [value])) as node if in_function:
            yield program.offer(Kind.RETURN, node, [f"return {program.of(value)}"])
        case ast.Expr(value) as node:
            forms = ["return {}"] * in_function + ["print({})"]
            yield program.offer(Kind.RETURN, node, (form.format(program.of(value)) for form in forms))
        case ast.Return(ast.Call(ast.Attribute(owner, name)) as value) as node if name in IN_PLACE:
            yield program.offer(Kind.RETURN, node, [f"{program.of(value)}; return {program.of(owner)}"])
        case ast.Return(ast.expr() as value) as node:
            jumps = ["break", "continue"] * in_a_loop(site)
            yield program.offer(Kind.RETURN, node, [f"print({program.of(value)})", *jumps])
        case ast.Return(None) | ast.Break() as node if in_function:
            yield program.offer(Kind.RETURN, node, (f"return {name}" for name in program.names(site)))
        case ast.FunctionDef(body=[*_, last]) if not isinstance(last, ast.Return) and (indent := program.indent(last)):
            known = program.names(site)
            values = [*known, "True", "False", "0", "-1", "[]", '""', *(f"len({name})" for name in known)]
            end = program.span(last).end
            yield program.offer(Kind.RETURN, Span(end, end), (f"\n{indent}return {it}" for it in values))


def assignments(program: Program, site: Site) -> Pieces:
    match site.node:
        case ast.Expr(ast.Compare(left, [ast.Eq()], [right])) as node:
            yield program.offer(Kind.ASSIGNMENT, node, [f"{program.of(left)} = {program.of(right)}"])
        case (
            ast.Expr(
                ast.Call(ast.Attribute(ast.Name(name))) | ast.Call(_, [ast.Name(name), *_]) | ast.BinOp(ast.Name(name))
            )
        ) as node:
            yield program.offer(Kind.ASSIGNMENT, node, [f"{name} = {program.of(node)}"])
        case ast.Assign([target], ast.Call(ast.Attribute(owner, name)) as value) as node if name in IN_PLACE:
            yield program.offer(
                Kind.ASSIGNMENT, node, [f"{program.of(value)}; {program.of(target)} = {program.of(owner)}"]
            )
        case ast.Assign([ast.Name() | ast.Subscript() as target], value) as node:
            name, new = program.of(target), program.of(value)
            forms = [
                f"{name} += {new}",
                f"{name} *= {new}",
                f"{name} = max({name}, {new})",
                f"{name} = min({name}, {new})",
            ]
            if in_a_loop(site):
                yield program.offer(Kind.ASSIGNMENT, node, forms)
        case ast.AugAssign(target, ast.Add(), value) as node:
            name, new = program.of(target), program.atom(value)
            yield program.offer(
                Kind.ASSIGNMENT, node, [f"{name} = {new} + {name}", f"{name} += [{new}]", f"{name} += ({new},)"]
            )


def branches(program: Program, site: Site) -> Pieces:
    if not isinstance(node := site.node, (ast.If, ast.While)):
        return
    start, (block, at) = program.span(node).start, block_of(site)
    word = next(it for it in ("if", "elif", "while") if program.source.startswith(it, start))
    follows_an_if = at > 0 and isinstance(block[at - 1], ast.If)
    others = {"if": ["while", *["elif"] * follows_an_if], "elif": ["if"], "while": ["if"]}[word]
    yield program.offer(Kind.BRANCH, Span(start, start + len(word)), others)
    if word == "elif" and not node.orelse:
        yield program.offer(Kind.BRANCH, Span(start, program.span(node.test).end), ["else"])
