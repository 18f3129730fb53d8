"""Gather the evidence of a case, with one teacher's access. This runs programs, so it is for the judge queue."""

import time
from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from aiassist.appeals.shapes import Case, Evidence, FailedTest, ReferenceRun, Rerun, Results, Validation
from aiassist.llm.replies import storable_text
from judge import judging
from judge.engine.code import Code, ProblemFault
from judge.engine.marking import Item, grading, marking, with_group_limits
from judge.engine.verdicts import Verdict
from judge.reports import TestReport
from judge.rulebook import item_of, items_of
from judge.station import STATION
from judge.workbench import Workbench, open_workbench
from problems import store
from problems.models import Problem, Test
from problems.testdata import store_test_text
from problems.versions import TestRow, version_of
from teaching.replay.amendments import TEST_KB
from teaching.replay.editions import Edition, hash_of

RERUNS = 3
RERUN_SECONDS = 30  # no further one is started after this
MOST_REFERENCES = 5
TEXT_CHARS = 2000
TEXTS = ("input", "expected", "output", "stderr", "note", "remark")

NO_TEST = gettext_noop("No single test failed, so no validator or reference was run.")
NOT_YOURS = gettext_noop(
    "Hidden tests, the validator, the references and the checker's message are for the problem's teachers."
)
TEST_GONE = gettext_noop(
    "The failed test has since been changed or removed, so no validator or reference was run on it."
)


def state_of(problem: Problem, manages: bool) -> str:
    """A hash of all in the problem that evidence and drafts depend on, as far as the teacher may know of it."""
    if not manages:
        return version_of(problem)
    programs = problem.programs.values_list("role", "language", "source", "expected_verdict", "protocol", "files")
    return hash_of([Edition.of(problem, with_statement=True).model_dump(), list(programs)])


def gather(problem: Problem, manages: bool, seen: TestReport | None, case: Case, results: Results) -> Evidence:
    """`seen` is the first failed test, as the teacher may see it."""
    tests, programs = list(problem.tests.all()), list(problem.programs.all())
    rows = [TestRow._make(getattr(test, name) for name in TestRow._fields) for test in tests]
    version = version_of(problem)
    found: dict[str, Any] = {"problem_version": version, "same_version": version == case.problem_version}
    with open_workbench(STATION, problem, programs) as bench:
        found["reruns"] = list(_reruns(bench, rows, Code(case.language, case.source), manages))
        if not seen:
            return Evidence(**found, gaps=[_(NO_TEST)])
        hidden = not seen.visible or (manages and not seen.sample)
        texts = {name: _short(text) for name in TEXTS if (text := getattr(seen, name)) is not None}
        found["test"] = FailedTest(
            number=seen.number, verdict=seen.verdict, exception=seen.exception, hidden=hidden, **texts
        )
        if not manages:
            return Evidence(**found, gaps=[_(NOT_YOURS)])
        failed = next(result for result in results.tests if result["verdict"] != Verdict.AC)
        sides = failed.get("input_hash"), failed.get("answer_hash")
        if not (places := [n for n, test in enumerate(tests, 1) if (test.input_hash, test.answer_hash) == sides]):
            return Evidence(**found, gaps=[_(TEST_GONE)])
        test, gaps = tests[(seen.number if seen.number in places else places[0]) - 1], list[str]()
        validation = _validation(bench, test, gaps)
        return Evidence(**found, **_of_references(bench, test, gaps), places=places, validation=validation, gaps=gaps)


def _reruns(bench: Workbench, tests: list[TestRow], code: Code, manages: bool) -> Iterator[Rerun]:
    if judging.screened(code.language, code.source, framed=bool(bench.rules.frames)).get("verdict"):
        yield Rerun(verdict=Verdict.RJ, score=0, failed_test=None)
        return
    items, deadline = items_of(tests), time.monotonic() + RERUN_SECONDS
    for _rerun in range(RERUNS):
        try:
            with marking(STATION, code, bench.rules, bench.referee, items) as marks:
                ending = judging.ending_of(marks, tests)
        except ProblemFault as fault:
            ending = judging.ending_by(fault)
        numbered = enumerate(ending.get("results", ()), 1)
        failed = next((it.get("number", number) for number, it in numbered if it["verdict"] != Verdict.AC), None)
        private: dict[str, Any] = (
            {"time_ms": ending.get("time_ms"), "fault": _short(ending.get("fault", ""))} if manages else {}
        )
        yield Rerun(verdict=ending["verdict"], score=ending.get("score"), failed_test=failed, **private)
        if time.monotonic() > deadline:
            return


def _validation(bench: Workbench, test: Test, gaps: list[str]) -> Validation | None:
    if not bench.validators:
        gaps.append(_("The problem has no validator, so the input was not checked."))
    elif not all(bench.offers(it.language) for it in bench.validators):
        gaps.append(_("The validator is in a language that this site lacks, so the input was not checked."))
    else:
        try:
            objection = bench.objection(store.path(test.input_hash), test.validator_args)
            return Validation(valid=not objection, message=_short(objection))
        except ProblemFault:
            gaps.append(_("The validator does not compile, so the input was not checked."))
    return None


def _of_references(bench: Workbench, test: Test, gaps: list[str]) -> dict[str, Any]:
    references, item = [it for it in bench.references if bench.offers(it.language)][:MOST_REFERENCES], item_of(test)
    if not bench.references:
        gaps.append(_("The problem has no reference solution, so the expected answer was not checked."))
    elif left := len(bench.references) - len(references):
        gaps.append(
            _("{count} of the references were not run: this site lacks their language, or there are too many.").format(
                count=left
            )
        )
    runs = [_run(bench, reference, item) for reference in references]
    wrong = next((code for code, run in zip(references, runs, strict=True) if run.verdict == Verdict.WA), None)
    return {
        "references": runs,
        "time_limit_ms": bench.rules.allowance_for(references[0].language, test.group).time_ms if runs else None,
        "reference_answer": _agreed_answer(bench, wrong, references, item) if wrong else "",
    }


def _run(bench: Workbench, reference: Code, item: Item) -> ReferenceRun:
    case = with_group_limits([item], bench.rules, reference.language)[0].case
    try:
        with grading(STATION, reference, bench.rules, bench.referee, [case]) as program:
            if not program.compiled:
                return ReferenceRun(name=reference.name, verdict=Verdict.CE, fault=_short(program.message))
            (outcome,) = program
    except ProblemFault as fault:
        return ReferenceRun(name=reference.name, verdict=Verdict.SE, fault=_short(str(fault)))
    use: dict[str, Any] = {"time_ms": outcome.time_ms, "memory_kb": outcome.memory_kb}
    return ReferenceRun(name=reference.name, verdict=outcome.verdict, output=_short(outcome.stdout), **use)


def _agreed_answer(bench: Workbench, first: Code, references: list[Code], item: Item) -> str:
    """What one reference prints, if all are accepted with that as the answer."""
    try:
        if bench.rules.interactor or len(printed := bench.answer(first, item.case.input)) > TEST_KB << 10:
            return ""
        printed.decode()
    except (ProblemFault, UnicodeDecodeError):
        return ""
    answer = store_test_text(BytesIO(printed))
    mended = replace(item, case=replace(item.case, answer=store.path(answer)))
    return answer if all(_run(bench, it, mended).verdict == Verdict.AC for it in references) else ""


def _short(text: str) -> str:
    return storable_text(text[:TEXT_CHARS]) + "…" * (len(text) > TEXT_CHARS)
