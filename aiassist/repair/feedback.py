"""Write into an attempt what the judge and its experiments found, along with the words for the model."""

from collections.abc import Sequence
from dataclasses import asdict, replace

from aiassist import prompting
from aiassist.models import Solve
from aiassist.repair.attempts import NOT_RUN, Attempt, Example, Remark
from aiassist.repair.examples import as_written
from aiassist.trying import Tried
from aiassist.wording import run_together
from judge.engine.verdicts import Verdict

EXAMPLE_CHARS = 800


def with_verdict(attempt: Attempt, tried: Tried, job: Solve) -> Attempt:
    case, example = tried.case, None
    if (test := case.failed) and test.input is not None:
        example = as_written(Example(test.input, test.expected or "", test.output or ""), job)
    facts = {name: getattr(case, name) for name in ("verdict", "verdict_name", "message", "test_count")}
    passed = [test for test in case.report.tests if test.verdict == Verdict.AC]
    fails_a_sample = any(test.sample and test.verdict != Verdict.AC for test in case.report.tests)
    is_short = example and test and not test.truncated and len(example.input + example.expected) <= EXAMPLE_CHARS
    return replace(
        attempt,
        verdict=case.verdict,
        feedback=prompting.render("outcome", case=facts | {"failed": test and asdict(test)}, example=example),
        passed=len(passed),
        passes_samples=bool(passed) and not fails_a_sample and case.verdict not in NOT_RUN,
        exception=test.exception if test else "",
        trial_id=tried.trial_id,
        examples=[example] if example and is_short else [],
    )


def with_evidence(attempt: Attempt, examples: Sequence[Example], remarks: Sequence[Remark], notice: str) -> Attempt:
    examples = [new for new in examples if all(new.input.split() != old.input.split() for old in attempt.examples)]
    lines = attempt.source.split("\n")
    # A model cannot count lines, so it is shown the line itself.
    quoted = [asdict(it) | {"code": lines[it.line - 1].strip() if it.line else ""} for it in remarks]
    found = prompting.render("repair/findings", examples=examples, remarks=quoted)
    return replace(
        attempt,
        feedback=f"{attempt.feedback}\n{found}".strip(),
        examples=[*attempt.examples, *examples],
        remarks=[*attempt.remarks, *remarks],
        notice=run_together(attempt.notice, notice),
    )


def without_proof(attempt: Attempt) -> Attempt:
    """For an attempt whose edit passed in the search, and failed when it was judged."""
    return replace(attempt, remarks=[replace(remark, proved=False) for remark in attempt.remarks])


def as_repeat(attempt: Attempt, twin: Attempt) -> Attempt:
    """Its lines may be numbered differently, so the remarks stay with the twin."""
    feedback = f"This is the program of attempt {twin.number} again, so it was not judged twice.\n{twin.feedback}"
    judged = {name: getattr(twin, name) for name in ("verdict", "passed", "passes_samples", "exception")}
    return replace(attempt, repeats=twin.number, feedback=feedback, examined=True, compared=True, **judged)
