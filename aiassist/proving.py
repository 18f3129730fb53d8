"""Judge a model's fix in private, and prove those of its claims whose lines the fix needs.

A passing program proves nothing of one line by itself. So the fix must be small, and must fail again once its change to
that line is taken back. For a fix of one line, that run also shows that the program does not pass by chance.
"""

import re
from typing import Any

from django.utils.translation import gettext as _

from aiassist import hidden_lines
from aiassist.case import Case
from aiassist.diagnosis import Origin, Proving, Severity, stored_issue
from aiassist.inquiries import problem_has_changed
from aiassist.models import Explanation
from aiassist.opinion.fix import Edits, applied, is_small
from aiassist.proof_words import proof_of_claim
from aiassist.steps import StepTimedOut, run_step
from aiassist.trying import NotJudged, try_program
from judge import availability
from judge.engine.compile_errors import first_error
from judge.engine.verdicts import Verdict
from judge.queue.lease import Lease

RUN_SECONDS = 60
SHARE_OF_TIME_LIMIT = 0.7  # any change to a program that is barely too slow might pass by luck
_NAMES_AN_ERROR = re.compile(r"(?! ).*(?:Error|Exception)\b")


def obstacle(job: Explanation, case: Case) -> Proving | None:
    """Why no fix is asked for. It is known before the model answers, so it says nothing of a fix."""
    if case.verdict == Verdict.AC or (job.evidence and job.evidence.mended_source):
        return Proving.NONE
    if problem_has_changed(job.submission):
        return Proving.CHANGED
    if _has_hidden_tests(case) and hidden_lines.left_today(job.user, case.problem) == 0:
        return Proving.RATIONED
    return None


def plan(issues: list[dict[str, Any]], edits: Edits, source: str, refusal: Proving | None) -> Proving:
    """`refusal` is what `obstacle` gave."""
    if not any(_is_open_claim(issue) for issue in issues):
        return Proving.NONE
    if refusal is not None:
        return refusal
    if not _claimed_lines(issues, edits):
        return Proving.NO_FIX
    return Proving.PENDING if is_small(edits, source) else Proving.TOO_LARGE


def prove(lease: Lease[Explanation], case: Case) -> Proving:
    """Each proof is saved with what it takes from the ration, so a worker that takes over goes on from there."""
    job, rationed = lease.job, _has_hidden_tests(case)
    if problem_has_changed(job.submission):
        return Proving.CHANGED
    if availability.trouble():
        return Proving.UNJUDGED
    edits = {int(line): code for line, code in job.edits.items()}
    try:
        if not job.mended_source:
            if rationed and not job.hidden_lines and not hidden_lines.reserve(lease):
                return Proving.RATIONED
            if not _passes(_tried(job, case, edits, _("Trying the model's fix")), case):
                return Proving.FAILED
            # The steps that follow show that it passed, so that is paid for even if no line comes of it.
            lease.save(hidden_lines=list(edits)[:1] if rationed else [], reserved=False)
        for line in _claimed_lines(job.issues, edits):
            if rationed and job.mended_source and not hidden_lines.reserve(lease):
                return Proving.RATIONED
            others = {other: code for other, code in edits.items() if other != line}
            without = _tried(job, case, others, _("Trying the fix without line {line}").format(line=line))
            if _fails_as_the_program_might(without, case, changed=bool(others)):
                lease.save(**_with_proof(job, case, line, edits, rationed))
            elif others and not job.mended_source and _passes(without, case):
                edits = others
                lease.save(edits=edits)
    except (NotJudged, StepTimedOut):
        return Proving.UNJUDGED
    return Proving.PROVED if job.mended_source else Proving.NOT_NEEDED


def _has_hidden_tests(case: Case) -> bool:
    return case.problem.tests.filter(is_sample=False).exists()


def _is_open_claim(issue: dict[str, Any]) -> bool:
    says_fault = issue.get("origin") == Origin.MODEL and issue["severity"] != Severity.INFO
    return bool(says_fault and issue["line"] and not issue["proved"])


def _claimed_lines(issues: list[dict[str, Any]], edits: Edits) -> list[int]:
    lines = dict.fromkeys(issue["line"] for issue in issues if _is_open_claim(issue))
    proved = {issue["line"] for issue in issues if issue["proved"]}
    return [line for line in lines if line in edits and line not in proved]


def _tried(job: Explanation, case: Case, edits: Edits, name: str) -> Case:
    source = applied(edits, case.source)
    return run_step(job, name, lambda: try_program(job.user, case.problem, case.language, source).case, RUN_SECONDS)


def _passes(tried: Case, case: Case) -> bool:
    in_time = (tried.report.time_ms or 0) <= case.allowance.time_ms * SHARE_OF_TIME_LIMIT
    whole = tried.verdict == Verdict.AC and all(test.verdict == Verdict.AC for test in tried.report.tests)
    return whole and (in_time or case.verdict != Verdict.TLE)


def _fails_as_the_program_might(tried: Case, case: Case, changed: bool) -> bool:
    """A new crash, or a new compile error, shows only that the other changes lean on this one, as on a new name."""
    ours, theirs = ((it.verdict, it.failed and it.failed.exception) for it in (tried, case))
    return tried.verdict == Verdict.WA or (ours == theirs and not (changed and _complaint(tried) != _complaint(case)))


def _complaint(case: Case) -> str:
    if case.verdict == Verdict.CE:
        return first_error(case.language, case.message)[0]
    said = case.failed.stderr if case.failed and case.verdict == Verdict.RE else ""
    return next((line for line in reversed((said or "").split("\n")) if _NAMES_AN_ERROR.match(line)), "")


def _with_proof(job: Explanation, case: Case, line: int, edits: Edits, rationed: bool) -> dict[str, Any]:
    claim = next(issue for issue in job.issues if _is_open_claim(issue) and issue["line"] == line)
    proof = proof_of_claim(case.problem.tests.count(), len(edits) - 1)
    proved = stored_issue(claim | {"proved": True, "proof": proof, "severity": Severity.ERROR})
    issues = [proved if issue is claim else issue for issue in job.issues]
    paid = job.evidence.hidden_lines if job.evidence else []
    taken = [issue["line"] for issue in issues if rationed and issue["proved"] and issue["line"] not in paid]
    return {"issues": issues, "mended_source": applied(edits, case.source), "hidden_lines": taken, "reserved": False}
