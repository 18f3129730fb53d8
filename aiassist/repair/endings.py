"""How a solve ends, as fields of its row. The words say plainly whose program it is."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _

from accounts.locales import listed
from aiassist.repair.attempts import MOST_ROUNDS, Attempt, Origin
from aiassist.repair.choosing import is_students
from aiassist.wording import run_together
from judge.engine.verdicts import VERDICT_NAMES, Verdict


def success(attempts: Sequence[Attempt]) -> dict[str, Any]:
    last = attempts[-1]
    base = attempts[last.based_on - 1] if last.based_on else None
    if last.origin == Origin.STUDENT:
        text = _("Your program is right already: the judge accepted it on every test. Submit it to have it count.")
    elif last.origin == Origin.MENDED and base:
        whose = (
            _("your program")
            if base.origin == Origin.STUDENT
            else _("the model's attempt {number}").format(number=base.number)
        )
        text = _(
            "Mended by the judge, not by the model: it found a small edit of {program}. Then the judge accepted this "
            "program on every test."
        ).format(program=whose)
    else:
        text = _("Solved in attempt {number}: the judge accepted this program on every test.").format(
            number=last.number
        )
    if attempts[0].origin == Origin.STUDENT and not is_students(last, attempts):
        text = run_together(text, _("Your program could not be repaired, so this is a new one."))
    return {"stage": _("Solved"), "solved": True, "source": last.source, "text": text}


def defeat(attempts: Sequence[Attempt], unusable: str) -> dict[str, Any]:
    if not (written := [it for it in attempts if it.origin not in (Origin.STUDENT, Origin.MENDED)]):
        return {
            "stage": _("Failed"),
            "error": run_together(_("No program came in {count} tries.").format(count=MOST_ROUNDS), unusable),
        }
    verdicts = listed(_(VERDICT_NAMES[Verdict(str(attempt.verdict))]).lower() for attempt in written)
    text = _(
        "Not solved. The model gave up after {count} tries, and none of its programs is correct ({verdicts})."
    ).format(count=MOST_ROUNDS, verdicts=verdicts)
    if missing := MOST_ROUNDS - len(written):
        text = run_together(text, _("{count} of the tries gave no program.").format(count=missing))
    return {"stage": _("Not solved"), "text": text}
