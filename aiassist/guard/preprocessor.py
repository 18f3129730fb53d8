"""Enough of the C preprocessor to see what the compiler will see. Every line keeps its number.

Contest code is full of macros such as `rep(i, n) { ... }`, which no grammar reads, and of blocks for the author's
machine alone, which the judge never compiles. Headers are not read.
"""

import re
from dataclasses import dataclass

from aiassist.guard.macros import LITERAL, Macros
from aiassist.guard.reading import Reading

_COMMENT_OR_LITERAL = re.compile(
    r"(?P<comment>//(?:\\\n|[^\n])*+|/\*.*?(?:\*/|\Z))|"
    r'(?P<raw>\b(?:u8|[uUL])?R"(?P<tag>[^\s()]{0,16})\(.*?(?:\)(?P=tag)"|\Z))|' + LITERAL,
    re.DOTALL,
)
_DIRECTIVE = re.compile(r"^[ \t]*+#[ \t]*+(\w*+)((?:\\\n|.)*+)", re.MULTILINE)
_TERM = re.compile(r"\s*+(!?)\s*+(?:defined\s*+(?:\(\s*+(\w++)\s*+\)|(\w++))|(\w++))\s*+")

_DEFINED = ("ONLINE_JUDGE", "__GNUC__", "__linux__", "__linux", "__unix__", "__unix")
_NOT_DEFINED = re.compile(r"_+(WIN(32|64|DOWS)|MSC_VER|APPLE|MINGW(32|64)|CYGWIN|clang|DEBUG|LOCAL)_*")
_RESERVED = re.compile(r"_\w*|linux|unix|\w*_(MAX|MIN)")  # the compiler or a header may define these


@dataclass
class _Conditional:
    active: bool
    settled: bool  # no later branch can be taken


def preprocess(source: str, reading: Reading, is_cpp: bool) -> str:
    source = _COMMENT_OR_LITERAL.sub(_without_comment, source)
    macros = Macros(reading, predefined=(*_DEFINED, "__cplusplus") if is_cpp else _DEFINED)
    conditionals = [_Conditional(active=True, settled=True)]
    output, position = [], 0
    for directive in _DIRECTIVE.finditer(source):
        reading.step()
        code, position = source[position : directive.start()], directive.end()
        top = conditionals[-1]
        output += [macros.expand(code) if top.active else "\n" * code.count("\n"), "\n" * directive[0].count("\n")]
        word, rest = directive[1], directive[2].replace("\\\n", " ").strip()
        if word in ("if", "ifdef", "ifndef"):
            taken = top.active and _holds(word, rest, macros, reading)
            conditionals.append(_Conditional(taken, taken or not top.active))
        elif word.startswith("el") and len(conditionals) > 1:
            top.active = not top.settled and (word == "else" or _holds(word[2:], rest, macros, reading))
            top.settled |= top.active
        elif word == "endif" and len(conditionals) > 1:
            conditionals.pop()
        elif word == "define" and top.active:
            macros.define(rest)
        elif word == "undef" and top.active:
            macros.defined.pop(rest, None)
    output.append(macros.expand(source[position:]))
    return "".join(output).replace("\\\n", "\n")


def _without_comment(match: re.Match[str]) -> str:
    kept = " " if match["comment"] else '"raw"' if match["raw"] else match[0].replace("\\\n", "")
    # Spliced lines, so that a directive goes on after a comment of several lines.
    return kept + "\\\n" * match[0].count("\n")


def _holds(word: str, condition: str, macros: Macros, reading: Reading) -> bool:
    condition = {"ifdef": "defined ", "ifndef": "!defined "}.get(word, "") + condition
    choices = [[_term_holds(term, macros) for term in choice.split("&&")] for choice in condition.split("||")]
    if any(None in choice for choice in choices):
        reading.certain = False
    return any(False not in choice for choice in choices)


def _term_holds(term: str, macros: Macros) -> bool | None:
    """None where only the compiler can tell."""
    if not (match := _TERM.fullmatch(term)):
        return None
    name = match[2] or match[3] or match[4]
    if match[4] and name in macros.defined:
        name = "".join(macros.defined[name].body)
        if not name.isdecimal():
            return None
    known = name in macros.defined or name in macros.predefined
    if not known and _RESERVED.fullmatch(name) and not _NOT_DEFINED.fullmatch(name) and name != "__cplusplus":
        return None
    return (known or name == "true" or (name.isdecimal() and bool(name.strip("0")))) != bool(match[1])
