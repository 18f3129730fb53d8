"""Walk a Python program in source order, following what each name stands for."""

import ast
from collections import ChainMap, deque
from collections.abc import Generator, Iterable
from dataclasses import replace

from aiassist.guard import python_values as values
from aiassist.guard import rules
from aiassist.guard.findings import is_console_command
from aiassist.guard.library import UNKNOWN, Text, text_value
from aiassist.guard.python_parser import parse
from aiassist.guard.python_scopes import Place
from aiassist.guard.reading import MAX_EVAL_DEPTH, Reading, Use

# A step yields a child and is sent its value. `Walker.run` keeps the steps on a list, so nothing recurses.
Step = Generator[tuple[ast.AST, Place], str, str]


def read(source: str, reading: Reading) -> None:
    try:
        module = parse(source, reading)
    except SyntaxError as error:
        reading.uses.append(Use("", max(error.lineno or 1, 1), rule=rules.UNPARSED))
    else:
        Walker(reading).run(module)


class Walker:
    def __init__(self, reading: Reading) -> None:
        self.reading = reading
        # A function's body waits until the scope around it is complete: it may call what is defined below it.
        self.bodies: deque[Step] = deque()

    def run(self, module: ast.Module) -> None:
        names = ChainMap({"__builtins__": "builtins"})
        self.bodies.append(self.children(module, Place(self.reading, names, names)))
        while self.bodies:
            steps, value = [self.bodies.popleft()], None
            while steps:
                self.reading.step()
                try:
                    node, place = steps[-1].send(value)  # type: ignore[arg-type]
                except StopIteration as finished:
                    steps.pop()
                    value = finished.value
                    continue
                if isinstance(node, ast.Name):
                    value = place.visit(node)
                elif isinstance(node, ast.Constant):
                    value = values.constant(node.value)
                else:
                    steps.append(self.step(node, place))
                    value = None

    def step(self, node: ast.AST, place: Place) -> Step:
        match node:
            case ast.Call():
                return (yield from self.call(node, place))
            case ast.Attribute():
                return self.reached(values.attribute((yield node.value, place), node.attr), node, place)
            case ast.Subscript():
                return self.reached(values.item((yield node.value, place), (yield node.slice, place)), node, place)
            case ast.BinOp():
                left, right = (yield node.left, place), (yield node.right, place)
                if isinstance(left, Text) and isinstance(right, Text) and isinstance(node.op, ast.Add):
                    return text_value(left + right)
            case ast.Assign():
                return (yield from self.assign(node.targets, node.value, place))
            case ast.NamedExpr(value=value) | ast.AnnAssign(value=ast.expr() as value):
                return (yield from self.assign([node.target], value, place))
            case ast.IfExp():
                yield node.test, place
                either, other = (yield node.body, place), (yield node.orelse, place)
                return other if is_console_command(either) else either
            case ast.For() | ast.comprehension():
                yield node.iter, place
                yield from self.children(node, replace(place, in_loop=True), but=node.iter)
            case ast.While():
                yield from self.children(node, replace(place, in_loop=True))
            case ast.ListComp() | ast.SetComp() | ast.DictComp() | ast.GeneratorExp():
                scope = place.names.new_child()
                place = replace(place, names=scope, enclosing=scope)
                for generator in node.generators:
                    yield generator, place
                for part in [node.key, node.value] if isinstance(node, ast.DictComp) else [node.elt]:
                    yield part, replace(place, in_loop=True)
            case ast.FunctionDef() | ast.AsyncFunctionDef() | ast.Lambda() | ast.ClassDef():
                yield from self.define(node, place)
            case ast.Import() | ast.ImportFrom():
                place.bind_imports(node)
            case ast.ExceptHandler(name=str(name)) | ast.MatchAs(name=str(name)) | ast.MatchStar(name=str(name)):
                place.bind(name, UNKNOWN)
                yield from self.children(node, place)
            case ast.List(elts=[head, *_]) | ast.Tuple(elts=[head, *_]):
                first = yield head, place
                yield from self.children(node, place, but=head)
                return first if first and is_console_command(first) else UNKNOWN
            case _:
                yield from self.children(node, place)
        return UNKNOWN

    def children(self, node: ast.AST, place: Place, but: ast.AST | None = None) -> Step:
        return self.sequence((one for one in ast.iter_child_nodes(node) if one._fields and one is not but), place)

    def call(self, node: ast.Call, place: Place) -> Step:
        callee, arguments = (yield node.func, place), []
        for argument in [*node.args, *(keyword.value for keyword in node.keywords)]:
            arguments.append((yield argument, place))
            if isinstance(argument, ast.Name | ast.Attribute) and not arguments[-1].startswith(UNKNOWN):
                self.use(arguments[-1], argument, place)  # handed over to be called, as in `map(os.system, commands)`
        first = arguments[0] if arguments else UNKNOWN
        self.use(callee, node, place, first)
        if callee in ("eval", "exec") and isinstance(first, Text) and len(place.eval_lines) < MAX_EVAL_DEPTH:
            return (yield from self.evaluate(first, replace(place, eval_lines=(*place.eval_lines, node.lineno))))
        return self.reached(values.result(callee, arguments), node, place)

    def evaluate(self, code: str, place: Place) -> Step:
        try:
            statements = parse(code.lstrip(), self.reading).body
        except SyntaxError:
            return UNKNOWN
        value = UNKNOWN
        for statement in statements:
            value = yield statement.value if isinstance(statement, ast.Expr) else statement, place
        return value

    def assign(self, targets: list[ast.expr], source: ast.expr, place: Place) -> Step:
        pairs = [(targets, source)]
        match targets, source:
            case [ast.Tuple(elts=left)], ast.Tuple(elts=right) if len(left) == len(right):
                pairs = [([target], part) for target, part in zip(left, right, strict=True)]
        assigned = []
        for names, part in pairs:
            value = yield part, place
            assigned += [(target, value) for target in names]
        for target, value in assigned:
            if isinstance(target, ast.Name):
                place.bind(target.id, value)
            else:
                yield target, place
        return assigned[0][1] if assigned else UNKNOWN

    def define(self, node: ast.FunctionDef | ast.AsyncFunctionDef | ast.Lambda | ast.ClassDef, place: Place) -> Step:
        body = node.body if isinstance(node.body, list) else [node.body]
        for part in getattr(node, "decorator_list", []):
            yield part, place
        if isinstance(node, ast.ClassDef):
            for part in [*node.bases, *node.keywords]:
                self.use((yield part, place), node, place)
            yield from self.sequence(body, replace(place, names=place.names.new_child()))
            place.bind(node.name, values.OWN_CLASS)
            return UNKNOWN
        yield node.args, place
        arguments = node.args
        parameters = [*arguments.posonlyargs, *arguments.args, *arguments.kwonlyargs, arguments.vararg, arguments.kwarg]
        names = {one.arg: values.OWN_CLASS if one.arg == "cls" else UNKNOWN for one in parameters if one}
        self.bodies.append(self.sequence(body, replace(place.inner(names), in_loop=False)))
        if not isinstance(node, ast.Lambda):
            place.bind(node.name, UNKNOWN)
        return UNKNOWN

    def sequence(self, nodes: Iterable[ast.AST], place: Place) -> Step:
        for node in nodes:
            yield node, place
        return UNKNOWN

    def reached(self, value: str, node: ast.expr, place: Place) -> str:
        """Some attributes are a risk whether or not they are called."""
        if value.endswith("__"):
            self.use(value, node, place)
        return value

    def use(self, name: str, node: ast.expr | ast.stmt, place: Place, argument: str = UNKNOWN) -> None:
        if name != UNKNOWN and not isinstance(name, Text):
            line = place.eval_lines[0] if place.eval_lines else node.lineno
            self.reading.uses.append(Use(name, line, place.in_loop, argument))
