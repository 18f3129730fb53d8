"""Slips that one wrong number gives away: its form, rounding, overflow."""

import math
import re
from io import BytesIO

from aiassist.case import Case
from aiassist.diagnosis import Issue
from aiassist.wording import phrase as _
from judge.engine.compare import Rule, first_difference
from problems.models import Problem

_NUMBER = re.compile(r"[-+]?\d{1,40}(?:\.\d{1,40})?(?:[eE][-+]?\d{1,2})?", re.ASCII)
_INTEGER = re.compile(r"-?\d{1,40}", re.ASCII)


def same_token(problem: Problem, want: str, got: str) -> bool:
    rule = Rule("tokens", problem.case_sensitive, problem.absolute_tolerance, problem.relative_tolerance)
    return want == got or not first_difference(BytesIO(want.encode()), BytesIO(got.encode()), rule)


def slip_in_number(case: Case, want: str, got: str) -> Issue | None:
    if not _NUMBER.fullmatch(want):
        return None
    if got.lower().lstrip("+-") in ("nan", "inf", "infinity", "undefined", "none", "null"):
        hint = _("Look for a division by zero, a value that was never read or set, or a function that returns nothing.")
        return Issue(_("It printed something that is not a number."), hint)
    if "," in got and same_token(case.problem, want, got.replace(",", ".")):
        return Issue(_("The number has a decimal comma."), _("Print a decimal point."))
    if not _NUMBER.fullmatch(got):
        return None
    if _INTEGER.fullmatch(want) and _INTEGER.fullmatch(got) and int(want) != int(got):
        return _slip_in_integer(case.language, int(want), int(got))
    if "e" in got.lower() and "e" not in want.lower() and math.isclose(float(want), float(got), rel_tol=1e-5):
        return Issue(_("The number is in scientific notation."), _("Use an integer type, or ask for a fixed format."))
    if float(want) == float(got):
        if "." in want or "." not in got:
            return Issue(
                _("The value is right, but it is written differently."), _("Print as many digits as the sample.")
            )
        hint = _("Keep to integers. Ordinary division may give a real number even when nothing is left over.")
        return Issue(_("The value is right, but it is printed as a real number, and an integer is expected."), hint)
    return _slip_in_rounding(want, got)


def _slip_in_integer(language: str, want: int, got: int) -> Issue | None:
    for bits in (64, 32):
        if language not in ("python", "pypy") and abs(want) >= 2 ** (bits - 1) and (want - got) % 2**bits == 0:
            hint = _("Use a wider integer type, for every step of the calculation and not only for the result.")
            return Issue(_("This is what the right answer becomes when it overflows {bits} bits.", bits=bits), hint)
    if abs(want) > 2**53 and math.isclose(want, got, rel_tol=1e-14):
        hint = _("A floating-point number keeps about 16 digits. Keep to integers all the way.")
        return Issue(_("Only the last digits of a very large number are wrong."), hint)
    return None


def _slip_in_rounding(want: str, got: str) -> Issue | None:
    wanted_places, printed_places = (len(token.partition(".")[2]) for token in (want, got))
    error = abs(float(want) - float(got))
    if printed_places < wanted_places and error < 10**-printed_places:
        hint = _("Print more decimal places, and check that no step divides integers or rounds on the way.")
        return Issue(_("The number is close, but it has too few decimal places."), hint)
    if printed_places > wanted_places and error < 10**-wanted_places:
        hint = _("The statement says how to round, and how many decimal places to print.")
        return Issue(_("The number is close, but it is not rounded as the answer is."), hint)
    if wanted_places and float(got) == math.trunc(float(want)):
        return Issue(_("The fraction is lost."), _("Dividing one integer by another may drop the remainder."))
    if wanted_places and math.isclose(float(want), float(got), rel_tol=1e-4, abs_tol=1.5 * 10**-wanted_places):
        hint = _("Use double precision, and round only once, when you print.")
        return Issue(_("The number is close, but not close enough."), hint)
    return None
