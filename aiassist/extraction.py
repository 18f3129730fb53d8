"""Find the program in a model's reply. Small models omit fences, leave them open, and follow code with prose."""

import ast
import re
import textwrap

from django.utils.translation import gettext as _

from aiassist.guard.python_parser import parse_short
from aiassist.guard.reading import TooComplex
from aiassist.llm.errors import BadReply
from aiassist.llm.replies import CUT_OFF, Reply
from aiassist.no_code import is_code

_LABELS = {
    "python": {"python", "python3", "py", "pypy", "pypy3"},
    "c": {"c"},
    "cpp": {"cpp", "c++", "cc", "cxx"},
    "java": {"java"},
    "javascript": {"javascript", "js", "node", "nodejs"},
    "go": {"go", "golang"},
    "rust": {"rust", "rs"},
}
_LABELS["pypy"] = _LABELS["python"]
_FENCE = re.compile(r"(?:^\s*|(?<=[:.] ))(`{3,}|~{3,})[ \t]*([\w+#-]*)[^`]*$")
_PRINTS = re.compile(r"print|cout|puts|putchar|write|console\.log|stdout", re.IGNORECASE)
_READS = re.compile(r"input|stdin|cin\b|scan|read|getchar|fgets|System\.in|open\(0", re.IGNORECASE)
_STARTS_CODE = re.compile(r"#\s*(?:include|define)|#!|@\w|(?:def|fn|func|function|using|public) |[\w.]+\(.*\);?$")
_SENTENCE = re.compile(r"(?:\*\*|\d+\. |[-*] )?[A-Z][\w']*[,:]?(?:\s+[^\s=]+){2}|(?:\*\*)?[A-Z][\w ]*:(?:\*\*)?(?: |$)")
_PARSED_CHARS = 30_000
_LINE_LIMIT_CHARS = 1000  # of a line, only so much is looked at


def extract_program(reply: Reply, language: str, function: str = "") -> str:
    """`function` is the name of the one that a function problem asks for."""
    program = _program_in(reply, language, function)
    return _without_trial_calls(program, function) if function and "python" in _LABELS[language] else program


def _program_in(reply: Reply, language: str, function: str) -> str:
    blocks, last_is_open = _fenced_blocks(reply.text)
    if reply.cut_off:  # a closed block is whole, even if the prose after it is not
        blocks = blocks[:-1] if last_is_open else blocks
    programs = [(label, code) for label, code in blocks if code and (label in _LABELS[language] or _holds_code(code))]
    if function:
        definition = re.compile(rf"\b{re.escape(function)}\b.*(?:[:{{]|=>|\)\s*\{{)")
        defining = [block for block in programs if "return" in block[1] and definition.search(block[1])]
        programs = defining[-1:] or programs
    if programs:
        # A reply may also show a fragment, an example call, or the faulty program before the corrected one.
        return max(reversed(programs), key=lambda block: _promise(block[0], block[1], language))[1]
    if reply.cut_off:
        raise BadReply(CUT_OFF)
    if program := _unfenced(reply.text):
        return program
    raise BadReply(_("The model's answer held no program."))


def _without_trial_calls(program: str, function: str) -> str:
    """A model likes to try its function out below it. A wrong assertion or an `input()` there would fail every test."""
    try:
        statements = parse_short(program).body if len(program) <= _PARSED_CHARS else []
    except (SyntaxError, TooComplex):
        return program
    definitions = [at for at, it in enumerate(statements) if isinstance(it, ast.FunctionDef | ast.ClassDef)]
    for statement in statements[definitions[-1] + 1 :] if definitions else ():
        called = {getattr(node.func, "id", "") for node in ast.walk(statement) if isinstance(node, ast.Call)}
        if called & {function, "input"} and not isinstance(statement, ast.If) and not statement.col_offset:
            kept = program.split("\n")[: statement.lineno - 1]
            while not kept[-1].strip() or kept[-1].startswith("#"):  # such as "# Test cases"
                kept.pop()
            return _joined(kept)
    return program


def same_program(first: str, second: str, language: str) -> bool:
    """Whether they differ only in empty lines, lines of comment, and spaces at the ends of lines."""
    if re.search(r"\"\"\"|'''|`|[Rr]#*\"|\\\n", first + second):  # within a string of several lines, these all count
        return first.strip() == second.strip()
    comment = "#" if "python" in _LABELS[language] else "//"

    def essence(source: str) -> list[str]:
        return [line.rstrip() for line in source.split("\n") if line.strip() and not line.lstrip().startswith(comment)]

    return essence(first) == essence(second)


def _fenced_blocks(text: str) -> tuple[list[tuple[str, str]], bool]:
    blocks: list[tuple[str, list[str]]] = []
    fence = ""
    for line in text.split("\n"):
        if not fence:
            if opening := _FENCE.search(line[:_LINE_LIMIT_CHARS]):
                fence = opening[1]
                blocks.append((opening[2].lower(), []))
        elif line.rstrip().endswith(fence) or line.lstrip().startswith(fence):
            blocks[-1][1].append(line.partition(fence)[0])
            fence = ""
        else:
            blocks[-1][1].append(line)
    if fence:
        blocks[-1] = blocks[-1][0], _before_prose(blocks[-1][1])
    return [(label, _joined(lines)) for label, lines in blocks], bool(fence)


def _promise(label: str, code: str, language: str) -> tuple[bool, int, bool, int]:
    does = bool(_PRINTS.search(code)) + bool(_READS.search(code))
    whole = does == 2 or "main" in code
    return label in _LABELS[language] or not label, does, whole, 0 if does == 2 else len(code)


def _holds_code(text: str) -> bool:
    return any(_starts_code(line) for line in text.split("\n"))


def _starts_code(line: str) -> bool:
    line = line[:_LINE_LIMIT_CHARS]
    return not _is_prose(line) and bool(is_code(line) or _STARTS_CODE.match(line.strip()))


def _is_prose(line: str) -> bool:
    return line.startswith("```") or (bool(_SENTENCE.match(line)) and not line.rstrip().endswith((";", "{")))


def _unfenced(text: str) -> str:
    lines = text.split("\n")
    start = next((index for index, line in enumerate(lines) if _starts_code(line)), len(lines))
    return _joined(_before_prose(lines[start:]))


def _before_prose(lines: list[str]) -> list[str]:
    in_string = False
    for index, line in enumerate(lines):
        if not in_string and _is_prose(line[:_LINE_LIMIT_CHARS]) and not is_code(line[:_LINE_LIMIT_CHARS]):
            return lines[:index]
        in_string ^= (line.count('"""') + line.count("'''")) % 2 == 1
    return lines


def _joined(lines: list[str]) -> str:
    code = textwrap.dedent("\n".join(lines)).strip("\n").rstrip()
    return code and code + "\n"
