"""Guess what sort of value an expression has. A guess only spares tries that could not work."""

import ast
from collections.abc import Mapping
from enum import Flag, auto


class Sort(Flag):
    NUMBER = auto()
    TEXT = auto()
    ITEMS = auto()
    TRUTH = auto()
    SEQUENCE = TEXT | ITEMS
    ANY = NUMBER | TEXT | ITEMS | TRUTH


_WORDS = {
    Sort.NUMBER: "int float len abs ord round sum pow count index find rfind floor ceil sqrt gcd",
    Sort.TEXT: "str input chr bin hex join lower upper strip lstrip rstrip replace format swapcase title readline",
    Sort.ITEMS: "list List tuple Tuple set Set dict Dict sorted reversed range map filter zip enumerate split keys"
    " values items Counter deque defaultdict",
    Sort.TRUTH: "bool any all isinstance startswith endswith isdigit isalpha isupper islower isalnum",
}
RESULTS = {word: sort for sort, words in _WORDS.items() for word in words.split()}
DISPLAYS = (ast.List, ast.Tuple, ast.Set, ast.Dict, ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)


def sort_of(node: ast.AST, names: Mapping[str, Sort]) -> Sort:
    match node:
        case ast.Constant(bool()) | ast.Compare() | ast.BoolOp() | ast.UnaryOp(ast.Not()):
            return Sort.TRUTH
        case ast.Constant(int() | float()) | ast.UnaryOp():
            return Sort.NUMBER
        case ast.Constant(str()) | ast.JoinedStr():
            return Sort.TEXT
        case ast.Name(name):
            return names.get(name, Sort.ANY)
        case ast.Call(ast.Name(name) | ast.Attribute(_, name)):
            return RESULTS.get(name, Sort.ANY)
        case ast.Subscript(value, ast.Slice()):
            return sort_of(value, names) & Sort.SEQUENCE or Sort.SEQUENCE
        case ast.Subscript(value) if sort_of(value, names) == Sort.TEXT:
            return Sort.TEXT
        case ast.BinOp(left, ast.Add(), right):
            return sort_of(left, names) & sort_of(right, names) or Sort.ANY
        case ast.BinOp(left, ast.Mult() | ast.Mod(), _):
            return sort if (sort := sort_of(left, names)) in (Sort.TEXT, Sort.ITEMS) else Sort.NUMBER
        case ast.BinOp():
            return Sort.NUMBER
    return Sort.ITEMS if isinstance(node, DISPLAYS) else Sort.ANY


def sorts_of_names(nodes: list[ast.AST]) -> dict[str, Sort]:
    """From what each is given or, failing that, from how it is used."""
    given: dict[str, Sort] = {}
    for node in nodes:
        match node:
            case ast.arg(name, ast.Name(hint) | ast.Subscript(ast.Name(hint))):
                sort = RESULTS.get(hint, Sort.ANY)
            case ast.arg(name):
                sort = Sort.ANY
            case ast.Assign([ast.Name(name)], value):
                sort = sort_of(value, given)
            case ast.For(ast.Name(name), over) | ast.comprehension(ast.Name(name), over):
                counts = isinstance(over, ast.Call) and getattr(over.func, "id", "") == "range"
                sort = Sort.NUMBER if counts else Sort.TEXT if sort_of(over, given) == Sort.TEXT else Sort.ANY
            case _:
                continue
        given[name] = given.get(name, sort) | sort
    for node in nodes:
        match node:
            case (
                ast.Subscript(ast.Name(name))
                | ast.For(_, ast.Name(name))
                | ast.comprehension(_, ast.Name(name))
                | ast.Call(ast.Name("len" | "sorted" | "enumerate"), [ast.Name(name)])
            ):
                sort = Sort.SEQUENCE
            case ast.Call(ast.Name("range"), [*_, ast.Name(name)]) | ast.BinOp(
                ast.Name(name), ast.Sub() | ast.FloorDiv() | ast.Mod() | ast.Div() | ast.Pow()
            ):
                sort = Sort.NUMBER
            case _:
                continue
        if given.get(name, Sort.ANY) == Sort.ANY:
            given[name] = sort
    return given
