"""Tell what one piece of a text is, by itself."""

import re
from enum import Enum, auto

from aiassist.no_code import forms
from aiassist.no_code.disguises import lines_in, unescaped
from aiassist.no_code.pieces import MARKER, Piece
from aiassist.no_code.secrets import Secrets
from judge.engine.phrases import gettext_noop

REMOVED = gettext_noop("[code removed]")

_SPAN = re.compile(r"(`{1,2})([^`\n]+)\1|<code>([^\n]*?)</code>")
_COMMENT = re.compile(r"#(?!#)|//|/\*|\*/|\"\"\"|'''")


class Kind(Enum):
    NOTHING = auto()
    PROSE = auto()
    LEAD_IN = auto()  # a heading, or "Here is the program:". It goes with what it announces
    FRAGMENT = auto()  # too little to tell by: it is code if it stands next to code
    CODE = auto()
    DICTATION = auto()  # a sentence with code in it
    BLOCK = auto()


def sort(piece: Piece, own_source: str, secrets: Secrets, wary: bool) -> tuple[Kind, str]:
    """Its kind, and its text without the code that it had between backticks. If `wary`, a formula is code."""
    if piece.fenced or not piece.text:
        return Kind.BLOCK if piece.fenced else Kind.NOTHING, ""

    def cleaned(span: re.Match[str]) -> str:
        code = (span[2] or span[3] or "").strip()
        is_code = any(map(forms.is_statement, lines_in(code))) or secrets.hold(code)
        return REMOVED if is_code and code not in own_source else span[0]

    text = _SPAN.sub(cleaned, piece.text)
    marker = MARKER.match(text)
    assert marker
    body = text[marker.end() :]
    if REMOVED in body and not re.search(r"\w", body.replace(REMOVED, "")):
        return Kind.CODE, ""
    # What is left between backticks is innocent, and counts as a word.
    outside = _SPAN.sub("name", body).replace(REMOVED, "name").replace("`", "")
    lines = [re.sub(r"^(?:#+|//+)\s", "", line) for line in lines_in(outside)]
    indented = re.search(r"\n(?: {4}|\t)[ \t]*\Z", piece.gap) and not marker[0]
    if any(map(forms.is_line_of_code, lines)) or (indented and not re.search(r"[.:!?$。：；！？]$", body)):
        return Kind.CODE, ""
    if forms.dictates_code(plain := unescaped(outside)) or (wary and forms.may_hold_code(plain)):
        return Kind.DICTATION, ""
    if body.startswith("##") or body.rstrip("*").endswith((":", "：")):
        return Kind.LEAD_IN, text
    sentence = body.lstrip("*_")[:1].isupper() and (" " in body or body.endswith((".", "*")))
    return Kind.FRAGMENT if _COMMENT.match(body) or not (sentence or forms.has_words(outside)) else Kind.PROSE, text
