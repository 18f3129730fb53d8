"""Python's many ways to reach a module or an attribute, each brought to the same full name."""

from aiassist.guard.findings import is_console_command
from aiassist.guard.languages.python import LIBRARY, NAMESPACES, REEXPORTED
from aiassist.guard.library import UNKNOWN, Text, text_value

OWN_CLASS = f"{UNKNOWN}.class"


def constant(value: object) -> str:
    if isinstance(value, str):
        return text_value(value)
    return str(value) if isinstance(value, int) and value in (0, 1, 2) else UNKNOWN  # perhaps a file descriptor


def attribute(owner: str, name: str) -> str:
    if name in REEXPORTED and not owner.startswith(UNKNOWN) and not isinstance(owner, Text):
        return name.lstrip("_")
    if owner == OWN_CLASS and name == "__subclasses__":
        return UNKNOWN  # listing the subclasses of one's own class is ordinary object-oriented code
    return LIBRARY.member(owner, name)


def item(owner: str, key: str) -> str:
    if owner and is_console_command(owner):
        return owner  # as in `["clear", "cls"][os.name == "nt"]`
    if isinstance(key, Text):
        if owner == "sys.modules":
            return LIBRARY.named(key)
        if owner == "builtins" or owner.endswith(".__dict__"):
            return attribute(owner.removesuffix(".__dict__"), key)
        if owner in NAMESPACES and key == "__builtins__":
            return "builtins"
    return UNKNOWN


def result(callee: str, arguments: list[str]) -> str:
    first, second, *_ = [*arguments, UNKNOWN, UNKNOWN]
    if callee == "getattr" and isinstance(second, Text):
        return attribute(first, second)
    if callee == "vars" and arguments:
        return attribute(first, "__dict__")
    if callee == "compile":
        return first  # eval and exec treat the code as they would its text
    if callee == "__import__" and isinstance(first, Text) and len(arguments) == 1:
        return LIBRARY.named(first.partition(".")[0])
    if callee.endswith(".get") and (found := item(callee.removesuffix(".get"), first)) != UNKNOWN:
        return found
    return LIBRARY.result(callee, first)
