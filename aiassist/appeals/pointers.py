"""Where the evidence points, by rules. The models are not told this, so it can be held against what they say."""

from collections.abc import Iterator
from dataclasses import dataclass

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from aiassist.appeals.shapes import Case, Cause, Evidence
from aiassist.wording import run_together
from judge.engine.verdicts import Verdict

LIMITS = {Verdict.TLE, Verdict.MLE}
TIGHT_SHARE = 0.5  # of the time limit, for a reference
REPEATS = gettext_noop("The verdict came again in every rerun.")


@dataclass(frozen=True)
class Pointer:
    causes: tuple[Cause, ...]  # the likeliest first
    text: str


def pointers_of(case: Case, evidence: Evidence) -> list[Pointer]:
    """Empty where the evidence settles nothing."""
    if faults := [*_of_test(case, evidence), *_of_reruns(case, evidence)]:
        return faults
    if evidence.references and all(run.verdict == Verdict.AC for run in evidence.references):
        # No run can show that a statement misleads, or that a checker refuses another right answer.
        return [Pointer((Cause.STUDENT,), run_together(_(REPEATS), _("Every reference passes the test.")))]
    return [Pointer((Cause.STUDENT,), _("The program does not compile."))] if case.verdict == Verdict.CE else []


def conflicts_of(cause: Cause, case: Case, evidence: Evidence) -> list[str]:
    pointers = pointers_of(case, evidence)
    if any(cause in pointer.causes for pointer in pointers):
        return []
    if cause in (Cause.STATEMENT, Cause.CHECKER):
        pointers = [pointer for pointer in pointers if Cause.STUDENT not in pointer.causes]
    found = [pointer.text for pointer in pointers]
    if cause == Cause.JUDGE and _repeats(case, evidence) and not any(_(REPEATS) in text for text in found):
        found.append(_(REPEATS))
    if cause == Cause.LIMIT and not LIMITS & {case.verdict, evidence.test and evidence.test.verdict}:
        found.append(_("The program did not run into a limit of time or memory."))
    if cause == Cause.TEST and not evidence.test:
        found.append(_("No single test failed."))
    return found


def _repeats(case: Case, evidence: Evidence) -> bool:
    return all((run.verdict, run.score) == (case.verdict, case.score) for run in evidence.reruns)


def _of_reruns(case: Case, evidence: Evidence) -> Iterator[Pointer]:
    verdicts = {run.verdict for run in evidence.reruns}
    if Verdict.SE in verdicts:
        yield Pointer((Cause.CHECKER,), _("The problem's own code fails when it judges this program."))
    elif _repeats(case, evidence):
        return
    elif not evidence.same_version:
        yield Pointer(
            (Cause.JUDGE,), _("The problem has changed since the verdict, and a rejudge gives another result.")
        )
    elif LIMITS & {case.verdict, *verdicts}:
        yield Pointer(
            (Cause.JUDGE, Cause.LIMIT), _("The result does not repeat: the judge was slow, or a limit is tight.")
        )
    else:
        yield Pointer((Cause.JUDGE,), _("The result does not repeat: the judge failed, or the program runs by chance."))


def _of_test(case: Case, evidence: Evidence) -> Iterator[Pointer]:
    verdicts = {run.verdict for run in evidence.references}
    if evidence.validation and not evidence.validation.valid:
        yield Pointer((Cause.TEST,), _("The validator rejects the input of the failed test."))
    if evidence.reference_answer:
        yield Pointer((Cause.TEST,), _("The references agree on another answer than the test expects."))
    elif Verdict.WA in verdicts:
        yield Pointer((Cause.TEST, Cause.CHECKER), _("A reference gets a wrong answer on the failed test."))
    if Verdict.RE in verdicts:
        yield Pointer((Cause.TEST,), _("A reference crashes on the failed test."))
    if LIMITS & verdicts:
        yield Pointer((Cause.LIMIT,), _("A reference runs into a limit on the failed test."))
    elif case.verdict == Verdict.TLE and _is_tight(evidence):
        yield Pointer((Cause.LIMIT,), _("A reference needs more than half of the time limit on the failed test."))


def _is_tight(evidence: Evidence) -> bool:
    limit_ms = evidence.time_limit_ms
    return limit_ms is not None and (evidence.references[0].time_ms or 0) > TIGHT_SHARE * limit_ms
