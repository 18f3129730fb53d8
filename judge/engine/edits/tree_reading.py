"""Parse C, C++ or Java with tree-sitter, and read off what several node types have in common."""

import importlib
import re
from collections.abc import Iterator

from tree_sitter import Language, Node, Parser

LOOP_MACRO = re.compile(rb"(?m)^[ \t]*#[ \t]*define[ \t]+(\w\w+)\([^()\n]*\)[\s\\]*for\b")
TYPE_ALIAS = re.compile(
    r"typedef\s+(?P<a>[\w ]{1,40}?)\s+(?P<b>\w+)\s*;|using\s+(?P<c>\w+)\s*=\s*(?P<d>[\w ]{1,40});"
    r"|#\s*define\s+(?P<e>\w+)[ \t]+(?P<f>[\w ]{1,40})"
)
BRACKETS = {"parenthesized_expression", "condition_clause", "subscript_argument_list"}
NAMES = {"identifier", "field_identifier"}
# Java's compiler would refuse a program that never sets one of these, in a line that does not show why.
DECLARED_EMPTY = re.compile(r"(?:[\w>\]]\s+|,\s*)([\w$]+)\s*(?=[;,])")


def parse(language: str, source: str) -> Node:
    text = source.encode()
    # A macro's loop, `rep(i, 0, n) x += i;`, is no valid syntax. Spelt `if (i, 0, n)`, it is, and moves nothing.
    for name in set(LOOP_MACRO.findall(text)):
        text = re.sub(rb"(?<!define )\b%s(?=\s*\()" % name, b"if".ljust(len(name)), text)
    grammar = importlib.import_module(f"tree_sitter_{language}")
    return Parser(Language(grammar.language())).parse(text).root_node


def type_aliases(source: str) -> dict[str, str]:
    return {it["b"] or it["c"] or it["e"]: it["a"] or it["d"] or it["f"] for it in TYPE_ALIAS.finditer(source)}


def maybe_unset(language: str, source: str) -> set[str]:
    return set(DECLARED_EMPTY.findall(source)) if language == "java" else set()


def parts(node: Node | None) -> list[Node]:
    return [child for child in node.named_children if not child.is_extra] if node else []


def field(node: Node, *names: str) -> Node | None:
    """The first that it has. The grammars have different names for the same thing."""
    return next(filter(None, map(node.child_by_field_name, names)), None)


def unbracketed(node: Node | None) -> Node | None:
    inside = parts(node)
    return inside[-1] if node and node.type in BRACKETS and inside else node


def last_name(node: Node | None) -> Node | None:
    """Of a callee or a declarator: `max` in `std::max<int>`, or `a` in `*a[3]`."""
    while node and node.type not in NAMES:
        inner = field(node, "name", "field", "declarator")
        node = inner or next(iter(parts(node) if node.type == "reference_declarator" else ()), None)
    return node


def comma_separated(node: Node | None) -> Iterator[Node]:
    while node and node.type == "comma_expression":
        yield from filter(None, [field(node, "left")])
        node = field(node, "right")
    yield from filter(None, [node])
