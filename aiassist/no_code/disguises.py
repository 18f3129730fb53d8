"""Undo what code may be wrapped in: JSON, HTML, emphasis, tables and look-alike characters."""

import html
import re
import unicodedata

from aiassist.wording import CHINESE

_ESCAPE = re.compile(
    r"""\\{1,8}(?: u([0-9a-fA-F]{4})
    | ([nr])(?!(?:e|eq|ot|u|mid|otin|ight\w*|floor|ceil|angle|m)\b(?![ ]*[=.(\[,]))  # but not LaTeX's commands
    | (t)(?!imes|ext|o\b|heta|frac) | (["'/_*\[\]\#]) )""",
    re.VERBOSE,
)
_BREAK = re.compile(r"<br\s*/?>|</(?:p|li|div|td|tr|h\d)>|[\r\v\f\x85\u2028\u2029]", re.IGNORECASE)
_TAG = re.compile(
    r"</?(?:span|p|li|ul|ol|div|td|tr|table|h\d|em|strong|code|kbd|samp|tt|font)(?:\s[^<>]{0,200})?>", re.I
)
_STRING_EDGE = re.compile(r"""^[\[{\s]*(?:"\w+"\s*:\s*[\[{\s]*)*"|"\s*[\]}]*\s*[,:]\s*[\[{\s]*"|"[\]},\s]*$""")
_CHINESE_WORDS = re.compile(f"[{CHINESE}]+")
_REMARK = re.compile(f"（(?=[^（）\"'“]{{0,40}}[{CHINESE}])")
_WRAPPED = re.compile(r"(\*{1,3}|_{1,2}|')(.+)\1,?|<[bi]>(.+)</[bi]>")


def unescaped(text: str) -> str:
    def character(escape: re.Match[str]) -> str:
        return chr(int(escape[1], 16)) if escape[1] else "\n" if escape[2] else " " if escape[3] else escape[4]

    text = html.unescape(_TAG.sub("", _BREAK.sub("\n", _ESCAPE.sub(character, text))))
    if text.isascii():
        return text
    text = "\n".join(map(_with_english_stops, text.split("\n")))
    plain = "".join(it for it in unicodedata.normalize("NFKC", text) if unicodedata.category(it) != "Cf")
    return _CHINESE_WORDS.sub(r" \g<0> ", plain)  # they touch the code in a sentence, where English has spaces


def _with_english_stops(line: str) -> str:
    """In a Chinese sentence, a full-width semicolon ends no statement, and a remark in brackets is no call."""
    return _REMARK.sub(" (", line).replace("；", "，") if _CHINESE_WORDS.search(line) else line


def lines_in(text: str) -> list[str]:
    """Each stretch of it that could be a line of a program."""
    plain = unescaped(text)
    if re.match(r"""[\[{\s]*["']""", plain):
        plain = re.sub(r"^\['|', *'|'\]$", "\n", _STRING_EDGE.sub("\n", plain))
    elif plain.startswith("|"):
        plain = re.sub(r"(?<!\|)\|(?!\|)", "\n", plain)
    lines = [line.strip() for line in plain.split("\n")]
    return [(found[2] or found[3]) if (found := _WRAPPED.fullmatch(line)) else line for line in lines if line]
