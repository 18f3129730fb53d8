"""The work of the judge queue: screen a program, grade it in a sandbox, and write the result."""

import contextlib
import time
from collections.abc import Iterator
from dataclasses import asdict
from typing import Any

from judge import guarding
from judge.engine.compare import Rule
from judge.engine.grade import Case, Grading
from judge.engine.languages import LANGUAGES
from judge.engine.plan import Allowance
from judge.engine.screening import Risk
from judge.engine.verdicts import Outcome, Verdict
from judge.models import Execution, Graded, Run, Submission, Trial
from judge.queue.lease import Lease
from judge.signals import judged
from judge.station import STATION
from problems import store
from problems.models import Problem
from problems.versions import TestRow, tests_of, version_of

RUN_ALLOWANCE = Allowance(time_ms=5000, memory_mb=256, output_bytes=8 << 20)
RUN_STDOUT_BYTES = 1 << 20
PROGRESS_SECONDS = 0.1


def grade(lease: Lease[Graded]) -> None:
    job, problem = lease.job, lease.job.problem
    samples_only = isinstance(job, Trial) and job.purpose == Trial.Purpose.SAMPLES
    every_test = tests_of(problem)
    tests = [test for test in every_test if test.is_sample or not samples_only]
    if not tests:
        return _finish(lease, verdict=Verdict.SE, message="The problem has no tests.")
    known: dict[str, Any] = {"test_count": len(tests), "problem_version": version_of(problem, every_test)}
    rule = Rule(problem.comparison, problem.case_sensitive, problem.absolute_tolerance, problem.relative_tolerance)
    cases = [Case(store.path(test.input_hash), store.path(test.answer_hash)) for test in tests]
    with _built(lease, known | {"score": 0}, _allowance(problem), cases, rule=rule) as grading:
        if not grading:
            return None
        results: list[dict[str, Any]] = []
        verdict, next_report = Verdict.AC, time.monotonic() + PROGRESS_SECONDS
        for test, outcome in zip(tests, grading, strict=True):
            results.append(_result(test, outcome))
            if verdict == Verdict.AC:
                verdict = outcome.verdict
            if verdict != Verdict.AC and not samples_only:
                break
            if time.monotonic() > next_report and len(results) < len(tests):
                lease.save(results=results, test_count=len(tests))
                next_report = time.monotonic() + PROGRESS_SECONDS * (1 + len(results) / 200)
        return _finish(
            lease,
            verdict=verdict,
            score=100 if verdict == Verdict.AC else 0,
            time_ms=max(result["time_ms"] for result in results),
            memory_kb=max(result["memory_kb"] for result in results),
            results=results,
            message=grading.message,
            **known,
        )


def execute(lease: Lease[Run]) -> None:
    job = lease.job
    allowance = _allowance(job.problem) if job.problem else RUN_ALLOWANCE
    with _built(lease, {}, allowance, [Case(job.stdin.encode())], shown_bytes=RUN_STDOUT_BYTES) as grading:
        if grading:
            (outcome,) = grading
            fields = asdict(outcome)
            del fields["exception"]
            _finish(lease, message=f"{fields.pop('note')}\n{grading.message}".strip(), **fields)


def give_up(lease: Lease[Any]) -> None:
    message = "The judge failed on this program several times. It does not count against you; please tell a teacher."
    _finish(lease, verdict=Verdict.SE, message=message, **({"results": []} if isinstance(lease.job, Graded) else {}))


@contextlib.contextmanager
def _built(
    lease: Lease[Any], on_refusal: dict[str, Any], allowance: Allowance, cases: list[Case], **options: Any
) -> Iterator[Grading | None]:
    """Gives None, and finishes the job, where the guard or the compiler refuses the program.

    The sandbox is replaced only when the block ends, so that doing so does not compete with writing the verdict.
    """
    job: Execution = lease.job
    screening = guarding.screen(job.language, job.source)
    job.findings = [asdict(finding) for finding in screening.findings]
    if screening.risk == Risk.HIGH:
        reasons = [f"Line {found.line}: {found.message}" for found in screening.findings if found.risk == Risk.HIGH]
        _finish(lease, verdict=Verdict.RJ, message="\n".join(reasons), **on_refusal)
        yield None
        return
    with STATION.box(job.language) as box:
        grading = Grading(box, LANGUAGES[job.language], job.source, allowance, cases, **options)
        if not grading.compiled:
            _finish(lease, verdict=Verdict.CE, message=grading.message, **on_refusal)
        yield grading if grading.compiled else None


def _finish(lease: Lease[Any], **fields: Any) -> None:
    lease.finish(findings=lease.job.findings, **fields)
    if isinstance(lease.job, Submission):
        judged.send_robust(Submission, submission=lease.job)


def _allowance(problem: Problem) -> Allowance:
    return Allowance(problem.time_limit_ms, problem.memory_limit_mb, problem.output_limit_mb << 20)


def _result(test: TestRow, outcome: Outcome) -> dict[str, Any]:
    result = {"sample": test.is_sample, "verdict": outcome.verdict}
    if test.is_sample or outcome.verdict != Verdict.AC:
        return result | vars(outcome) | {"input_hash": test.input_hash, "answer_hash": test.answer_hash}
    return result | {"time_ms": outcome.time_ms, "memory_kb": outcome.memory_kb}
