"""Find out whether test code asks for one result of each call, or would accept several."""

import ast
import re
from collections.abc import Iterator, Sequence

from problems.packages.tree import PackageError

TOLERANCE = 1e-6


def pins_results(test: ast.Module, name: str, results: Sequence[object]) -> bool:
    """It does where each call is asserted to be equal to something, or nearly. In any doubt it does not."""
    names, handed_over = _aliases(test, name)

    def uses(node: ast.AST) -> list[ast.Name]:
        return [it for it in ast.walk(node) if isinstance(it, ast.Name) and it.id in names]

    def unnamed(node: ast.expr) -> str:
        return re.sub(f"id='(?:{'|'.join(names)})'", "", ast.dump(node))

    def pinned(claim: ast.expr) -> Iterator[ast.expr]:
        match claim:
            case ast.BoolOp(ast.And(), claims):
                for part in claims:
                    yield from pinned(part)
            case ast.Compare(left, [ast.Eq() | ast.Is()], [right]):
                if uses(left) and uses(right) and unnamed(left) != unnamed(right):
                    raise PackageError(f"Line {claim.lineno} of the test code compares one call with another.")
                yield from (left, right)
            case ast.Compare(
                ast.Call(ast.Name("abs") | ast.Attribute(attr="fabs"), [ast.BinOp(left, ast.Sub(), right)]),
                [ast.Lt() | ast.LtE()],
                [ast.Constant(float(tolerance))],
            ) if tolerance <= TOLERANCE:
                yield from (left, right)
            case _ if all(isinstance(result, bool) for result in results):
                yield claim.operand if isinstance(claim, ast.UnaryOp) and isinstance(claim.op, ast.Not) else claim

    settled = set(handed_over)
    for node in ast.walk(test):
        if isinstance(node, ast.Assert):
            settled.update(_called(side, names) for side in pinned(node.test))
            settled.update(uses(node.msg) if node.msg else ())
    return settled.issuperset(uses(test))


def _aliases(test: ast.Module, name: str) -> tuple[set[str], list[ast.expr | None]]:
    """`check(name)` gives the function another name, that of the parameter of `check`."""
    functions = {it.name: it.args.args for it in test.body if isinstance(it, ast.FunctionDef)}
    names: set[str] = {name}
    handed_over: list[ast.expr | None] = []
    for statement in test.body:
        match statement:
            case ast.Expr(ast.Call(ast.Name(function), [ast.Name(given) as node])) if functions.get(function):
                if given == name:
                    names.add(functions[function][0].arg)
                    handed_over.append(node)
    return names, handed_over


def _called(node: ast.expr, names: set[str]) -> ast.expr | None:
    match node:
        case ast.Call(ast.Name(name) as function) if name in names:
            return function
        case ast.Call(ast.Name("tuple" | "list"), [inner]):
            return _called(inner, names)
    return None
