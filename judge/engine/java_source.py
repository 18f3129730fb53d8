"""Find what a Java source's file must be called, and which class to start."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from judge.engine import notes

# An unclosed comment or literal runs to the end, so that no character is read twice.
NOT_CODE = re.compile(
    r'//[^\r\n]*|/\*.*?(?:\*/|\Z)|"""(?:\\.|.)*?(?:"""|\Z)|"(?:\\.|[^"\n])*"?' r"|'(?:\\.|[^'\n])*'?", re.S
)
WORD = re.compile(r"[\w$]+|\.\.\.|[{}()\[;.,]")
# Matched against words with a space after each. The one parameter is an array, or `String...`.
MAIN = re.compile(r"void main \( (?:[^,]* )?String (?:[\w$]+ \[|(?:\[|\.\.\.) [\w$]+) \) ")
LONGEST_SIGNATURE_WORDS = 40
TYPE_KEYWORDS = {"class", "interface", "enum", "record"}
LONGEST_NAME_BYTES = 200


@dataclass(frozen=True)
class _Type:
    name: str  # as the JVM knows it, such as Outer$Inner
    public: bool
    interface: bool


def read(source: str) -> dict[str, str]:
    package, file_class = "", ""
    scopes: list[_Type | None] = []
    entries: list[_Type] = []
    for statement, end in _statements(source):
        owner = scopes[-1] if scopes else None
        if end == "{":
            declared = _declared_type(statement, owner) if owner or not scopes else None
            if declared and declared.public and not scopes:
                file_class = file_class or declared.name
            if owner and _is_main(statement, owner):
                entries.append(owner)
            scopes.append(declared)
        elif end == "}":
            del scopes[-1:]
        elif statement[:1] == ["package"] and not scopes:
            package = "".join(statement[1:]) + "."
    best = max(entries, key=lambda entry: (entry.name == file_class, entry.name == "Main"), default=None)
    found = {"file_class": _usable(file_class), "main_class": _usable(package + best.name if best else "")}
    return found if best else found | {"refusal": notes.NO_MAIN}


def _statements(source: str) -> Iterator[tuple[list[str], str]]:
    """The words before each brace or semicolon. Those in parentheses, as in an annotation, end nothing."""
    statement: list[str] = []
    depth = 0
    for word in WORD.findall(NOT_CODE.sub(" ", source)):
        depth = max(0, depth + (word == "(") - (word == ")"))
        if word not in ("{", "}", ";"):
            statement.append(word)
        elif not depth:
            yield statement, word
            statement = []


def _declared_type(statement: list[str], owner: _Type | None) -> _Type | None:
    for before, keyword, name in zip(["", *statement], statement, statement[1:], strict=False):
        if keyword in TYPE_KEYWORDS and before != "." and name[0] not in "()[.,":
            full_name = f"{owner.name}${name}"[: LONGEST_NAME_BYTES + 1] if owner else name
            return _Type(full_name, "public" in statement, keyword == "interface")
    return None


def _is_main(statement: list[str], owner: _Type) -> bool:
    if not ("void" in statement and "static" in statement and ("public" in statement or owner.interface)):
        return False
    return bool(MAIN.match(" ".join(statement[statement.index("void") :][:LONGEST_SIGNATURE_WORDS]) + " "))


def _usable(name: str) -> str:
    return name if re.fullmatch(r"[\w$.]+", name) and len(name.encode()) <= LONGEST_NAME_BYTES else "Main"
