"""The work of the judge queue: screen a program, grade it in a sandbox, and write the result."""

import textwrap
import time
from collections.abc import Callable
from dataclasses import asdict, replace
from typing import Any

from django.utils.translation import gettext as _

from judge import guarding
from judge.engine import exact, notes
from judge.engine.cases import Case
from judge.engine.code import Code, ProblemFault
from judge.engine.grade import BY_TOKENS
from judge.engine.marking import Marking, grading, marking, with_group_limits
from judge.engine.plan import Allowance
from judge.engine.referees import open_referee
from judge.engine.rules import Rules
from judge.engine.scoring import max_score_of
from judge.engine.screening import Risk
from judge.engine.verdicts import Outcome, Verdict
from judge.models import Graded, Run, Submission, Trial
from judge.queue.lease import Lease
from judge.rulebook import code_of, items_of, rules_of
from judge.run_bytes import bytes_of, columns_for, expected_of
from judge.signals import judged
from judge.station import STATION
from judge.wording import worded_finding
from problems import store
from problems.versions import TestRow, referees_of, tests_of, version_of

RUN_RULES = Rules(Allowance(time_ms=5000, memory_mb=256, output_bytes=8 << 20))
RUN_STDOUT_BYTES = 1 << 20
RUN_FIELDS = ("verdict", "time_ms", "memory_kb", "stdout", "stdout_truncated", "stderr")
PROGRESS_SECONDS = 0.1
FAILURES_WITH_TEXTS = 10
FAULT_CHARS = 20_000


def grade(lease: Lease[Graded]) -> None:
    try:
        _grade(lease)
    except FileNotFoundError as error:
        if not (fault := store.fault_of(error)):
            raise
        _finish(lease, **ending_by(ProblemFault(fault)) | {"message": notes.FILE_MISSING})


def _grade(lease: Lease[Graded]) -> None:
    job, problem = lease.job, lease.job.problem
    tests, referees = tests_of(problem), referees_of(problem)
    rules, version = rules_of(problem, referees), version_of(problem, tests, referees)
    if samples_only := isinstance(job, Trial) and job.purpose == Trial.Purpose.SAMPLES:
        tests = [test for test in tests if test.is_sample]
    items = items_of(tests)
    if samples_only:
        items, rules = with_group_limits(items, rules, job.language), replace(rules, groups=(), stop_at_failure=False)
    if not tests:
        return _finish(lease, verdict=Verdict.SE, message=notes.NO_TESTS)
    known: dict[str, Any] = {
        "test_count": len(tests),
        "problem_version": version,
        "max_score": max_score_of(rules.groups),
    }
    if _stopped_by_guard(lease, score=0, **known):
        return None
    code = Code(job.language, job.source)
    if isinstance(job, Trial) and job.program:
        code = replace(code, files=code_of(job.program).files)
    try:
        # The sandboxes are replaced only when this block ends, so that doing so does not compete with the verdict.
        with open_referee(STATION, rules) as referee, marking(STATION, code, rules, referee, items) as marks:
            ending = ending_of(marks, tests, lease.save, stop_at_sample=_is_experiment(job))
            return _finish(lease, **ending, **known)
    except ProblemFault as fault:
        return _finish(lease, **ending_by(fault), **known)


def execute(lease: Lease[Run]) -> None:
    job = lease.job
    if _stopped_by_guard(lease):
        return None
    if job.token:
        return _execute_exactly(lease)
    code, rules = Code(job.language, job.source), rules_of(job.problem) if job.problem else RUN_RULES
    with grading(STATION, code, rules, BY_TOKENS, [Case(job.stdin.encode())], RUN_STDOUT_BYTES) as program:
        if not program.compiled:
            return _finish(lease, verdict=Verdict.CE, message=program.message)
        (outcome,) = program
        fields = {name: getattr(outcome, name) for name in RUN_FIELDS}
        return _finish(lease, message=f"{outcome.note}\n{program.message}".strip(), **fields)


def _execute_exactly(lease: Lease[Run]) -> None:
    job = lease.job
    code, terms = Code(job.language, job.source), exact.Terms(**job.terms)
    with exact.running(STATION, code, terms, bytes_of(job, "stdin"), expected_of(job)) as ending:
        fields = vars(ending) | columns_for("stdout", ending.stdout) | columns_for("stderr", ending.stderr)
        _finish(lease, size_bytes=job.size_bytes + len(ending.stdout) + len(ending.stderr), **fields)


def give_up(lease: Lease[Any]) -> None:
    _finish(
        lease, verdict=Verdict.SE, message=notes.GIVEN_UP, **({"results": []} if isinstance(lease.job, Graded) else {})
    )


def _stopped_by_guard(lease: Lease[Any], **fields: Any) -> bool:
    job = lease.job
    found = screened(job.language, job.source, framed=bool(job.problem and job.problem.frames))
    job.findings = found.pop("findings")
    if found:
        _finish(lease, **found, **fields)
    return bool(found)


def screened(language: str, source: str, *, framed: bool) -> dict[str, Any]:
    """A job's findings and, if the guard stops the program, its verdict and message."""
    # Within hidden code, Python may be the indented body of a function or a class.
    screening = guarding.screen(language, textwrap.dedent(source) if framed else source)
    fields: dict[str, Any] = {"findings": [asdict(finding) for finding in screening.findings]}
    if screening.risk == Risk.HIGH:
        grave = [found for found in screening.findings if found.risk == Risk.HIGH]
        reasons = [_("Line {line}: {message}").format(line=it.line, message=worded_finding(it.message)) for it in grave]
        fields |= {"verdict": Verdict.RJ, "message": "\n".join(reasons)}
    return fields


def ending_by(fault: ProblemFault) -> dict[str, Any]:
    return {"verdict": Verdict.SE, "message": notes.PROBLEM_FAILED, "results": [], "fault": str(fault)[:FAULT_CHARS]}


def ending_of(
    marks: Marking,
    tests: list[TestRow],
    report: Callable[..., None] = lambda **_fields: None,
    *,
    stop_at_sample: bool = False,
) -> dict[str, Any]:
    """Run the tests, and give a job's fields. `report` is given some of them meanwhile."""
    if not marks.compiled:
        return {"verdict": Verdict.CE, "score": 0, "message": marks.message}
    results: list[dict[str, Any]] = []
    failures, next_report = 0, time.monotonic() + PROGRESS_SECONDS
    for index, outcome in marks.outcomes:
        failed = outcome.verdict != Verdict.AC
        failures += failed
        with_texts = tests[index].is_sample or (failed and failures <= FAILURES_WITH_TEXTS)
        results.append(_result(tests[index], outcome, with_texts))
        if len(results) <= index:  # some were skipped
            results[-1]["number"] = index + 1
        if failed and tests[index].is_sample and stop_at_sample:
            break  # the samples are the first tests, and nobody wants the score of a program that fails one
        if time.monotonic() > next_report and index + 1 < len(tests):
            report(results=results, test_count=len(tests))
            next_report = time.monotonic() + PROGRESS_SECONDS * (1 + len(results) / 200)
    return {
        "verdict": marks.tally.verdict,
        "message": marks.message,
        "score": marks.tally.score,
        "groups": [vars(group) for group in marks.tally.groups],
        "time_ms": max(result["time_ms"] for result in results),
        "memory_kb": max(result["memory_kb"] for result in results),
        "results": results,
    }


def _is_experiment(job: Graded) -> bool:
    return isinstance(job, Trial) and job.purpose == Trial.Purpose.EXPERIMENT


def _result(test: TestRow, outcome: Outcome, with_texts: bool) -> dict[str, Any]:
    result = {"sample": test.is_sample, "verdict": outcome.verdict} | ({"group": test.group} if test.group else {})
    if with_texts:
        return result | vars(outcome) | {"input_hash": test.input_hash, "answer_hash": test.answer_hash}
    result |= {"time_ms": outcome.time_ms, "memory_kb": outcome.memory_kb}
    return result | ({"exception": outcome.exception} if outcome.exception else {})


def _finish(lease: Lease[Any], **fields: Any) -> None:
    lease.finish(findings=lease.job.findings, **fields)
    if isinstance(lease.job, Submission):
        judged.send_robust(Submission, submission=lease.job)
