"""Find what a Java source's file must be called, and which class to start."""

import re
from dataclasses import dataclass

# An unclosed comment or literal runs to the end, so that no character is read twice.
NOT_CODE = re.compile(
    r'//[^\n]*|/\*.*?(?:\*/|\Z)|"""(?:\\.|.)*?(?:"""|\Z)|"(?:\\.|[^"\n])*"?' r"|'(?:\\.|[^'\n])*'?", re.S
)
WORD = re.compile(r"[\w$]+|[{}();.]")
TYPE_KEYWORDS = {"class", "interface", "enum", "record"}
LONGEST_NAME_BYTES = 200


@dataclass(frozen=True)
class _Type:
    name: str  # as the JVM knows it, such as Outer$Inner
    public: bool


def read(source: str) -> dict[str, str]:
    package, file_class = "", ""
    scopes: list[_Type | None] = []
    statement: list[str] = []
    entries: list[_Type] = []
    for word in WORD.findall(NOT_CODE.sub(" ", source)):
        if word not in "{};":
            statement.append(word)
            continue
        owner = scopes[-1] if scopes else None
        if word == "{":
            declared = _declared_type(statement, owner) if owner or not scopes else None
            if declared and declared.public and not scopes:
                file_class = file_class or declared.name
            if (
                owner
                and "static" in statement
                and re.search(r"\bvoid main \( (\S+ )*?String\b", " ".join(statement[-40:]))
            ):
                entries.append(owner)
            scopes.append(declared)
        elif word == "}":
            del scopes[-1:]
        elif statement[:1] == ["package"] and not scopes:
            package = "".join(statement[1:]) + "."
        statement = []
    best = max(entries, key=lambda entry: (entry.name == file_class, entry.name == "Main"), default=None)
    found = {"file_class": _usable(file_class), "main_class": _usable(package + best.name if best else "")}
    return found if best else found | {"refusal": "No class has a method `public static void main(String[] args)`."}


def _declared_type(statement: list[str], owner: _Type | None) -> _Type | None:
    for before, keyword, name in zip(["", *statement], statement, statement[1:], strict=False):
        if keyword in TYPE_KEYWORDS and before != "." and name not in "().":
            return _Type(f"{owner.name}${name}"[: LONGEST_NAME_BYTES + 1] if owner else name, "public" in statement)
    return None


def _usable(name: str) -> str:
    return name if 0 < len(name.encode()) <= LONGEST_NAME_BYTES else "Main"
