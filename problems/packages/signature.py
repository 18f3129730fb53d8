"""A function problem's signature, which is written as in Python."""

import ast
import functools
import re
from collections.abc import Iterator
from dataclasses import dataclass

MAX_CHARS = 2000
MAX_PARAMETERS = 20
MAX_TYPE_DEPTH = 8
EXAMPLE = "two_sum(nums: list[int], target: int) -> list[int]"
KNOWN = "Use int, float, bool, str, list[T], tuple[A, B], dict[K, V], T | None or Any."
NAME = re.compile(r"[A-Za-z_][A-Za-z0-9_]{0,99}")


@dataclass(frozen=True)
class Type:
    kind: str  # int, float, bool, str, any, list, tuple, dict or optional
    items: tuple["Type", ...] = ()
    frozen: bool = False  # a list that Python gets as a tuple

    def __str__(self) -> str:
        items = ", ".join(map(str, self.items))
        if self.kind == "optional":
            return f"{items} | None"
        if self.frozen:
            return f"tuple[{items}, ...]"
        return f"{self.kind}[{items}]" if items else self.kind.replace("any", "Any")

    def parts(self) -> Iterator["Type"]:
        yield self
        for item in self.items:
            yield from item.parts()


INT, FLOAT, BOOL, STR, ANY = (Type(kind) for kind in ("int", "float", "bool", "str", "any"))
PLAIN = {
    **{str(it).lower(): it for it in (INT, FLOAT, BOOL, STR, ANY)},
    "object": ANY,
    "list": Type("list", (ANY,)),
    "tuple": Type("list", (ANY,), frozen=True),
    "dict": Type("dict", (STR, ANY)),
}


@dataclass(frozen=True)
class Signature:
    name: str
    parameters: tuple[tuple[str, Type], ...]
    result: Type

    def __str__(self) -> str:
        return f"{self.name}({', '.join(f'{name}: {type_}' for name, type_ in self.parameters)}) -> {self.result}"

    @property
    def types(self) -> list[Type]:
        return [type_ for _, type_ in self.parameters]

    @property
    def is_typed(self) -> bool:
        return all(ANY not in type_.parts() for type_ in (*self.types, self.result))

    @property
    def languages(self) -> tuple[str, ...]:
        """Those that can express it."""
        return ("python", "pypy", *(("cpp", "java") if self.is_typed else ()), "javascript")


@functools.lru_cache(256)
def parse_signature(text: str) -> Signature:
    """Raises ValueError. A pasted `def`, with or without `self` and its colon, will do."""
    function = _definition(text)
    given = function.args
    if given.vararg or given.kwarg or given.kwonlyargs or given.defaults:
        raise ValueError("A test gives every argument, so the signature can have no defaults and no * or **.")
    parameters = [*given.posonlyargs, *given.args]
    if parameters and parameters[0].arg == "self":
        del parameters[0]
    names = [parameter.arg for parameter in parameters]
    if len(names) > MAX_PARAMETERS:
        raise ValueError(f"A function may have {MAX_PARAMETERS} parameters.")
    for name in (function.name, *names):
        if not NAME.fullmatch(name):
            raise ValueError(f"Write the name {name[:100]} with at most 100 Latin letters, digits and underscores.")
        if names.count(name) > 1:
            raise ValueError(f"There are two parameters called {name}.")
    if _is_none(function.returns):
        raise ValueError("The function must return a value: changes to its arguments are not judged.")
    types = [type_of(parameter.annotation) for parameter in parameters]
    return Signature(function.name, tuple(zip(names, types, strict=True)), type_of(function.returns))


def _definition(text: str) -> ast.FunctionDef:
    if len(text) > MAX_CHARS:
        raise ValueError(f"A signature may have {MAX_CHARS:,} characters.")
    try:
        match ast.parse(f"def {' '.join(text.split()).removeprefix('def ').removesuffix(':')}: pass").body:
            case [ast.FunctionDef(body=[ast.Pass()]) as function]:
                return function
    except (SyntaxError, ValueError, RecursionError, MemoryError):
        pass
    raise ValueError(f"This is not a signature. Write it as in Python, such as {EXAMPLE}.")


def type_of(node: ast.expr | None, depth: int = 0) -> Type:
    """The type that an annotation names. Raises ValueError."""
    if node is None:
        return ANY
    if depth > MAX_TYPE_DEPTH:
        raise ValueError(f"A type may be nested {MAX_TYPE_DEPTH} deep.")
    if isinstance(node, ast.BinOp) and isinstance(node.op, ast.BitOr):
        return _union([node.left, node.right], depth)
    if not isinstance(node, ast.Subscript):
        return PLAIN.get(_name(node)) or _unknown(node)
    items = node.slice.elts if isinstance(node.slice, ast.Tuple) else [node.slice]
    match _name(node.value), items:
        case "optional", [item]:
            return _union([item, ast.Constant(None)], depth)
        case "union", [_, *_]:
            return _union(items, depth)
        case "list" | "sequence", [item]:
            return Type("list", (type_of(item, depth + 1),))
        case "tuple", [item, ast.Constant(value=value)] if value is Ellipsis:
            return Type("list", (type_of(item, depth + 1),), frozen=True)
        case "tuple", [_, *_]:
            return Type("tuple", tuple(type_of(item, depth + 1) for item in items))
        case "dict", [key, item]:
            if (keys := type_of(key, depth + 1)) not in (STR, INT):
                raise ValueError(f"The keys of a dict must be str or int, not {keys}.")
            return Type("dict", (keys, type_of(item, depth + 1)))
    return _unknown(node)


def optional(type_: Type) -> Type:
    return type_ if type_.kind in ("any", "optional") else Type("optional", (type_,))


def _union(nodes: list[ast.expr], depth: int) -> Type:
    types = {type_of(node, depth + 1) for node in nodes if not _is_none(node)}
    only = types.pop() if len(types) == 1 else ANY
    return optional(only) if any(map(_is_none, nodes)) else only


def _is_none(node: ast.expr | None) -> bool:
    return isinstance(node, ast.Constant) and node.value is None


def _name(node: ast.expr) -> str:
    return (node.id if isinstance(node, ast.Name) else node.attr if isinstance(node, ast.Attribute) else "").lower()


def _unknown(node: ast.expr) -> Type:
    try:
        shown = ast.unparse(node)[:80]
    except RecursionError:
        shown = "that is given"
    raise ValueError(f"The type {shown} is not known. {KNOWN}")
