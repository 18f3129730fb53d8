"""Keep code out of a model's prose. A prompt that forbids it is not enough.

Names (`sys.stdin.readline`, `input()`), formulas and quotations of the student's own program are not code here.
"""

import re
from collections.abc import Sequence

from django.utils.translation import gettext as _

from aiassist.no_code.forms import is_code as is_code
from aiassist.no_code.pieces import SENTENCE_END as SENTENCE_END
from aiassist.no_code.pieces import Piece, pieces_of
from aiassist.no_code.secrets import Secrets
from aiassist.no_code.sorting import REMOVED as REMOVED
from aiassist.no_code.sorting import Kind, sort

TEXT_LIMIT_CHARS = 8000
DICTATIONS_TO_BE_WARY = 2  # a text that spells out a program gets no more benefit of the doubt
_GONE = (Kind.CODE, Kind.DICTATION, Kind.BLOCK)


def without_code(text: str, own_source: str = "", secrets: Sequence[str] = ()) -> str:
    """The prose of `text`. Empty if there is none. No line of `secrets` stays, unless `own_source` has it too.

    Whoever can make the model repeat a guess can tell whether it is a line of a secret, by whether it stays. So a
    secret must be nothing that the reader could not find by submitting guesses: never a reference solution.
    """
    return _sieved(pieces_of(text[:TEXT_LIMIT_CHARS]), own_source, Secrets(secrets, own_source), ended=True)


def without_code_so_far(text: str, own_source: str = "") -> str:
    """Of a text that is still growing: a beginning of what `without_code` will give, however the text goes on."""
    return _sieved(pieces_of(text[:TEXT_LIMIT_CHARS])[:-1], own_source, Secrets((), ""), ended=False)


def _sieved(pieces: list[Piece], own_source: str, secrets: Secrets, ended: bool) -> str:
    """What is kept is never taken back. A piece that depends on the next one waits until that has come."""
    kept: list[str] = []
    waiting: list[tuple[str, str]] = []
    gap, amid_code, telling = "", False, secrets.telling([piece.text for piece in pieces])
    dictations = 0
    for number, piece in enumerate(pieces):
        kind, text = sort(piece, own_source, secrets, wary=dictations >= DICTATIONS_TO_BE_WARY)
        dictations += kind is Kind.DICTATION
        if kind is Kind.NOTHING:
            gap += piece.gap
        elif number in telling or kind in _GONE or (kind is Kind.FRAGMENT and amid_code):
            gap += "".join(before for before, _ in waiting) + piece.gap
            waiting, amid_code = [], kind in (Kind.CODE, Kind.FRAGMENT)
        else:
            waiting.append((gap + piece.gap, text))
            gap, amid_code = "", False
            if kind is Kind.PROSE:
                kept += [_narrowed(before) + text for before, text in waiting]
                waiting = []
    prose = "".join(kept + [_narrowed(before) + text for before, text in waiting if ended]).strip()
    if not re.search(r"[^\W\d_]", prose.replace(REMOVED, "")):
        return ""
    return prose.replace(REMOVED, _(REMOVED))


def _narrowed(gap: str) -> str:
    """At most one empty line, then the indentation."""
    return "\n" * min(2, gap.count("\n")) + gap.rpartition("\n")[2] if "\n" in gap else gap[:1]
