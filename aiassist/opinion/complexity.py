"""Big-O notation. Only a formula gets through, so the field can carry neither prose nor code."""

import math
import re

from django.utils.translation import gettext as _

from aiassist.diagnosis import Origin

NOTATION_LIMIT_CHARS = 40

_SPELLINGS = {
    "**": "^",
    "²": "^2",
    "³": "^3",
    "ⁿ": "^n",
    "×": "*",
    "·": "*",
    "⋅": "*",
    "√": "sqrt ",
    "{": "(",
    "}": ")",
    "（": "(",
    "）": ")",
}
_SPELLINGS |= {"\\cdot": "*", "\\times": "*", "\\left": "", "\\right": "", "\\": " ", "$": ""}
_START = re.compile(r"(?<![A-Za-z])[OΘ] ?\(")
_FUNCTION, _VALUE = r"log(?:_?2|_?10)?|lg|ln|sqrt|min|max|len|α|alpha", r"\d+(?:\.\d+)?|\|[A-Za-z]\||[A-Za-z]"
_TOKEN = re.compile(rf"(?P<f>{_FUNCTION})|(?P<v>{_VALUE})|(?P<o>[-+*/^,])|\S", re.ASCII)
# Over one letter for each token: a function, a value or an operator. `log^2 n` is a function with a power.
_FORMULA = re.compile(r"(?:f(?:ov)?)*v!?(?:o?(?:f(?:ov)?)*v!?)*")
_INNERMOST = re.compile(r"\(([^()]*)\)")


def notation_in(text: str) -> str:
    """The first `O(…)` of the text, or an empty string if that is no formula."""
    text = text[: NOTATION_LIMIT_CHARS * 4]
    for spelling, plain in _SPELLINGS.items():
        text = text.replace(spelling, plain)
    if not (start := _START.search(text)):
        return ""
    depth = 1
    for end in range(start.end(), len(text)):
        if not (depth := depth + (text[end] == "(") - (text[end] == ")")):
            formula = " ".join(text[start.end() : end].split())
            return f"O({formula})" if len(formula) + 3 <= NOTATION_LIMIT_CHARS and _is_formula(formula) else ""
    return ""


def estimated(notation: str) -> dict[str, str] | None:
    return {"notation": notation, "origin": Origin.MODEL, "note": _("The model's estimate")} if notation else None


def measured(factor: float) -> dict[str, str]:
    """`factor` is how many times as long twice the size takes. Timing cannot tell a logarithm, so there is none."""
    power = max(1, round(math.log2(factor) * 2)) / 2
    notation = {0.5: "O(sqrt n)", 1: "O(n)"}.get(power, f"O(n^{power:g})")
    note = _("Measured roughly: twice the size took {factor:.1f} times as long").format(factor=factor)
    return {"notation": notation, "origin": Origin.EXPERIMENT, "note": note}


def _is_formula(formula: str) -> bool:
    shape = "".join(token.lastgroup or token[0] for token in _TOKEN.finditer(formula))
    if re.search(r"[A-Za-z](?: ?[A-Za-z]){3}", re.sub(_FUNCTION, "*", formula)):  # a word, and no product like `nmk`
        return False
    while inner := _INNERMOST.search(shape):
        if not _FORMULA.fullmatch(inner[1]):
            return False
        shape = f"{shape[: inner.start()]}v{shape[inner.end() :]}"
    return bool(_FORMULA.fullmatch(shape))
