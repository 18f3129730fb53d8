"""Other ways to write a text that a C, C++ or Java program prints, or a format that it reads by.

Each works on what stands between the quotes, escapes included.
"""

import re
from collections.abc import Callable
from functools import partial

from judge.engine.edits.edit import Kind

Rewrite = Callable[[str], str]

FIELD = r"%[-+0#]*(?:\d+|\*)?(?:\.(?:\d+|\*))?(?:hh?|ll?|[Lz])?[diufFeEgGxXocsb]"
ESCAPE = r"\\(?:[xu][0-9a-fA-F]+|.)|%[%n]"
INTEGER_FIELD = r"%[-0]?\d*(?:\.\d+)?(l{0,2})[diu]"
REAL_FIELD = r"%\d*(?:\.\d*)?([lL]?)[fge]"
GAP = r"(?:[ ]|\\[nt]|%n)"
SEPARATORS = (" ", r"\n", r"\t", "")
DECIMALS = (0, 1, 2, 3, 4, 5, 6, 9)


def _words(change: Rewrite, text: str) -> str:
    """Changes what is neither a field nor an escape."""
    parts = re.split(f"({FIELD}|{ESCAPE})", text)
    return "".join(part if index % 2 else change(part) for index, part in enumerate(parts))


def _replacing(pattern: str, new: str, count: int = 0) -> Rewrite:
    """A pattern sees whole escapes only, so that the `n` of `\\n` is no letter to it."""

    def rewrite(text: str) -> str:
        left = count or len(text) + 1

        def replace(found: re.Match[str]) -> str:
            nonlocal left
            if found["it"] is None or (left := left - 1) < 0:
                return found[0]
            return new.replace("<size>", found[2] or "") if "<size>" in new else new.replace("<it>", found["it"])

        return re.sub(f"(?P<it>{pattern})|{FIELD}|{ESCAPE}", replace, text)

    return rewrite


def only_fields(text: str, between: str = " ") -> str:
    return between.join(re.findall(FIELD, text.replace("%%", ""))) + r"\n" * text.endswith((r"\n", "%n"))


def without_label(text: str) -> str:
    return found[0] if (found := re.search(f"(?<!%){FIELD}.*", text)) else text


def has_words(text: str) -> bool:
    return bool(re.search(r"[^\W\d]{2}", re.sub(f"{FIELD}|{ESCAPE}", " ", text)))


_SPACING: list[Rewrite] = [
    *(partial(lambda end, text: re.sub(f"{GAP}+$", "", text) + end, end) for end in SEPARATORS),
    lambda text: text + r"\n",
    lambda text: f" {text}",
    lambda text: text.removesuffix(" "),
    lambda text: rf"\n{text}",
    _replacing(f"^{GAP}+", ""),
    *(_replacing(f"(?<=.){GAP}+(?!{GAP}*$)", gap) for gap in SEPARATORS),
    _replacing(f"{FIELD}(?=%[^n])", "<it> "),
    _replacing("[:,=](?! )", "<it> "),
    _replacing(" (?=[:,=])", ""),
]
_WORDING: list[Rewrite] = [
    *(partial(_words, change) for change in (str.lower, str.upper, str.title)),
    lambda text: text[:1].upper() + _words(str.lower, text)[1:],
    without_label,
    lambda text: only_fields(text) if re.search(FIELD, text) else text,
    lambda text: only_fields(text, r"\n") if re.search(FIELD, text) else text,
    _replacing(r"""\\"|\\?'""", ""),
    _replacing(r"(?<=[:,.-])[:,.-]", ""),
    *(_replacing(re.escape(sign), "") for sign in ",:.!"),
    _replacing(f"{FIELD}(?= )", "<it>,", 1),
    _replacing("/n", r"\n"),
]
_PRINTED_FIELDS: list[Rewrite] = [
    *(_replacing(INTEGER_FIELD, new) for new in ("%<size>d", "%02<size>d", "%2<size>d")),
    *(_replacing(REAL_FIELD, f"%.{places}<size>f") for places in DECIMALS),
    _replacing(INTEGER_FIELD, "%c"),
    _replacing("%c", "%d"),
]
# C takes a field on trust. Java would throw, which its message explains.
_C_FIELDS: list[Rewrite] = [
    *(_replacing(INTEGER_FIELD, new) for new in ("%d", "%lld", "%f", "%lf")),
    *(_replacing(REAL_FIELD, new) for new in ("%d", "%f", "%lf")),
    _replacing("%s", "%c"),
]

PRINTED = [
    *((Kind.TEXT, it) for it in _WORDING),
    *((Kind.FORMAT, it) for it in (*_SPACING, *_PRINTED_FIELDS)),
]
PRINTED_BY_C = [*PRINTED, *((Kind.FORMAT, it) for it in _C_FIELDS)]
SCANNED = [
    (Kind.FORMAT, it)
    for it in (
        *_C_FIELDS,
        _replacing("%c", " %c"),
        _replacing("%s", r" %[^\n]"),
        _replacing(r"%\d*\.\d+l?f", "%f"),
        lambda text: only_fields(text).removesuffix(r"\n") or text,
    )
]
COMPARED = [(Kind.TEXT, it) for it in _WORDING[:4]]

# By what stands between the single quotes.
CHARACTERS = {" ": (r"\n",), r"\n": (" ", r"\0"), r"\t": (" ",), r"\0": (r"\n", "0"), "0": (r"\0", "1"), "1": ("0",)}
