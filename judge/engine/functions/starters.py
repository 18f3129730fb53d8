"""How each language writes a signature."""

import re
from collections.abc import Callable

from problems.packages.signature import ANY, INT, Signature, Type

# Python takes these as names, but C++, Java or JavaScript does not.
RESERVED = frozenset(
    """abstract alignas alignof arguments asm auto bitand bitor bool boolean byte case catch char compl concept const
    constexpr debugger decltype default delete do double enum eval explicit export extends extern false final float
    friend function goto implements inline instanceof int interface let long mutable namespace native new null nullptr
    operator package private protected public register requires short signed sizeof static struct super switch
    synchronized template this throw throws transient true typedef typeid typename typeof union unsigned using var
    virtual void volatile xor""".split()  # noqa: SIM905
)
CPP_TYPES = {"int": "long long", "str": "string", "float": "double", "list": "vector", "dict": "map"}
JAVA_TYPES = {"int": ("long", "Long"), "float": ("double", "Double"), "bool": ("boolean", "Boolean")}
JS_TYPES = {"int": "number", "float": "number", "bool": "boolean", "str": "string", "any": "*"}


def usable(name: str) -> str:
    return f"{name}_" if name in RESERVED else name


def spellings(name: str) -> list[str]:
    """What a student may call the function: two_sum is also twoSum."""
    camel = re.sub(r"(?<=[^_])_([a-zA-Z0-9])", lambda match: match[1].upper(), name)
    snake = re.sub(r"(?<=[a-z0-9])([A-Z])", r"_\1", name).lower()
    return list(dict.fromkeys(map(usable, (name, camel, snake, camel[0].lower() + camel[1:]))))


def cpp_type(type_: Type, prefix: str = "") -> str:
    name = "pair" if type_.kind == "tuple" and len(type_.items) == 2 else CPP_TYPES.get(type_.kind, type_.kind)
    if not type_.items:
        return prefix + name if type_.kind == "str" else name
    return f"{prefix}{name}<{', '.join(cpp_type(item, prefix) for item in type_.items)}>"


def java_type(type_: Type, boxed: bool = False) -> str:
    match type_.kind:
        case "optional":
            return java_type(type_.items[0], boxed=True)
        case "dict":
            return f"Map<{', '.join(java_type(item, boxed=True) for item in type_.items)}>"
        case "list" | "tuple" if len(set(type_.items)) > 1:
            return "Object[]"
        case "list" | "tuple":
            item = java_type(type_.items[0])
            return f"List<{item}>" if "<" in item else f"{item}[]"  # Java cannot make an array of a generic type
    return JAVA_TYPES.get(type_.kind, ("String", "String"))[boxed]


def js_type(type_: Type) -> str:
    items = ", ".join(map(js_type, type_.items))
    shapes = {"list": "Array<{}>", "tuple": "[{}]", "dict": "Object<{}>", "optional": "?{}"}
    return JS_TYPES.get(type_.kind) or shapes[type_.kind].format(items)


def cpp_head(signature: Signature) -> str:
    parameters = ", ".join(f"{cpp_type(type_)} {usable(name)}" for name, type_ in signature.parameters)
    return f"{cpp_type(signature.result)} {usable(signature.name)}({parameters})"


def java_head(signature: Signature) -> str:
    parameters = ", ".join(f"{java_type(type_)} {usable(name)}" for name, type_ in signature.parameters)
    return f"{java_type(signature.result)} {usable(signature.name)}({parameters})"


def js_head(signature: Signature) -> str:
    return f"function {usable(signature.name)}({', '.join(usable(name) for name, _ in signature.parameters)})"


def _python(signature: Signature) -> str:
    return ("" if signature.is_typed else "from typing import Any\n\n\n") + f"def {signature}:\n    pass\n"


def _cpp(signature: Signature) -> str:
    return f"#include <bits/stdc++.h>\nusing namespace std;\n\n{cpp_head(signature)} {{\n    \n}}\n"


def _java(signature: Signature) -> str:
    return f"import java.util.*;\n\nclass Solution {{\n    public {java_head(signature)} {{\n        \n    }}\n}}\n"


def _javascript(signature: Signature) -> str:
    lines = [f"@param {{{js_type(type_)}}} {usable(name)}" for name, type_ in signature.parameters]
    lines.append(f"@return {{{js_type(signature.result)}}}")
    if any(part in (INT, ANY) for type_ in (*signature.types, signature.result) for part in type_.parts()):
        lines.append("Past 2**53, return a BigInt. If an argument holds such an integer, all integers come as BigInt.")
    return "/**\n" + "".join(f" * {line}\n" for line in lines) + f" */\n{js_head(signature)} {{\n    \n}}\n"


STARTERS: dict[str, Callable[[Signature], str]] = {
    "python": _python,
    "pypy": _python,
    "cpp": _cpp,
    "java": _java,
    "javascript": _javascript,
}


def can_express(language: str, signature: Signature) -> bool:
    return language in signature.languages
