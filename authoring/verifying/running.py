"""Fill in a grid, from wherever it was left."""

from collections.abc import Callable
from dataclasses import replace

from django.utils.translation import gettext as _

from authoring.snapshot import Snapshot
from authoring.turns import Steps
from authoring.verifying.grid import Cell, Grid, Inspection, Row
from judge import guarding
from judge.engine.code import Code, ProblemFault, Sandboxes
from judge.engine.marking import marking
from judge.engine.rules import for_language
from judge.engine.scoring import Tally
from judge.engine.screening import Risk
from judge.engine.tools import open_tool
from judge.engine.verdicts import Outcome, Verdict
from judge.rulebook import items_of
from judge.wording import worded_finding
from judge.workbench import Offers, Workbench, open_workbench, runnable
from problems.models import Comparison, Program

MARGIN = 2  # a slow solution should fail even with this many times the limit
MOST_FAULTS = 3  # of the checker on one solution, which must be built again after each
OBJECTION_CHARS = 500
MESSAGE_CHARS = 4000


def fill(
    grid: Grid, snapshot: Snapshot, sandboxes: Sandboxes, offers: Offers, on_row: Callable[[Row], object] = id
) -> Steps:
    """`on_row` hears of each solution that is finished."""
    with open_workbench(sandboxes, snapshot.problem, snapshot.programs, offers) as bench:
        verifier = _Verifier(grid, snapshot, sandboxes, offers, bench)
        for inspection in grid.inspections:
            yield from verifier.inspect(inspection)
        for row in grid.solutions:
            if not row.done:
                yield from verifier.judge(row)
                row.done = True
                on_row(row)
                yield _("Running {name}").format(name=row.name)


class _Verifier:
    def __init__(self, grid: Grid, snapshot: Snapshot, sandboxes: Sandboxes, offers: Offers, bench: Workbench) -> None:
        self._grid, self._tests, self._sandboxes, self._offers, self._bench = (
            grid,
            snapshot.tests,
            sandboxes,
            offers,
            bench,
        )
        self._programs = {program.pk: program for program in snapshot.programs}
        self._items = items_of(snapshot.tests)
        self._interactive = snapshot.problem.comparison == Comparison.INTERACTOR

    def inspect(self, inspection: Inspection) -> Steps:
        if inspection.fault or inspection.seen == len(self._tests):
            return
        code = runnable(self._programs[inspection.program_id], self._offers)
        validates = inspection.role == Program.Role.VALIDATOR
        try:
            if not self._offers(code.language):
                raise ProblemFault(
                    _("“{name}” is in {language}, which this site lacks.").format(
                        name=code.name, language=code.language
                    )
                )
            if validates:
                self._bench.tool(code)
            elif not inspection.seen:
                with open_tool(self._sandboxes, code):
                    pass  # the referee would build it only when it is needed, and blame each test
        except ProblemFault as fault:
            inspection.fault = str(fault)[:MESSAGE_CHARS]
            return
        for index in range(inspection.seen, len(self._tests)):
            if validates:
                objection = self._bench.objection_of(
                    code, self._items[index].case.input, self._tests[index].validator_args
                )
            else:
                objection = self._objection_to_answer(index)
            if objection:
                inspection.objections[index] = objection[:OBJECTION_CHARS]
            inspection.seen += 1
            yield (_("Checking the inputs with {name}") if validates else _("Checking the answers with {name}")).format(
                name=code.name
            )

    def judge(self, row: Row) -> Steps:
        code = runnable(self._programs[row.program_id], self._offers)
        if not self._offers(code.language):
            row.message = _("It is in {language}, which this site lacks.").format(language=code.language)
        elif broken := [it for it in self._grid.inspections if it.fault and it.role != Program.Role.VALIDATOR]:
            row.message = _("Nothing can be judged without the {role}.").format(role=Program.Role(broken[0].role).noun)
        elif not row.cells and (screening := guarding.screen(code.language, code.source)).risk == Risk.HIGH:
            row.verdict, row.score = Verdict.RJ, 0
            reasons = (worded_finding(it.message) for it in screening.findings if it.risk == Risk.HIGH)
            row.message = "\n".join(reasons)[:MESSAGE_CHARS]
        else:
            while not row.verdict:
                yield from self._run(row, code)
            yield from self._retime(row, code)

    def _objection_to_answer(self, index: int) -> str:
        case = self._items[index].case
        # An interactor's answer file is no output, and a checker that needs none is given an empty one.
        if self._interactive or not case.answer or not case.answer.stat().st_size:
            return ""
        try:
            with case.answer.open("rb") as answer:
                found = self._bench.referee.assess(case, answer)
        except ProblemFault as fault:
            return str(fault)
        return "" if found.accepted else f"{found.remark or found.note}".strip() or _("It gives no reason.")

    def _run(self, row: Row, code: Code) -> Steps:
        faults = sum(cell.verdict == Verdict.SE for cell in row.cells)
        if len(row.cells) == len(self._items) or faults >= MOST_FAULTS:
            return self._add_up(row)
        rules = replace(self._bench.rules, stop_at_failure=False)
        try:
            with marking(self._sandboxes, code, rules, self._bench.referee, self._items[len(row.cells) :]) as marks:
                if not marks.compiled:
                    row.verdict, row.score, row.message = Verdict.CE, 0, marks.message[:MESSAGE_CHARS]
                    return None
                for _index, outcome in marks.outcomes:
                    self._record(row, outcome)
                    yield _("Running {name}").format(name=row.name)
        except ProblemFault as fault:
            row.cells.append(Cell(Verdict.SE, 0))
            row.message = row.message or str(fault)[:MESSAGE_CHARS]
            yield _("Running {name}").format(name=row.name)

    def _record(self, row: Row, outcome: Outcome) -> None:
        test = self._tests[len(row.cells)]
        row.cells.append(Cell(outcome.verdict, outcome.time_ms, outcome.fraction, outcome.points))
        row.memory_kb = max(row.memory_kb, outcome.memory_kb)
        if outcome.verdict != Verdict.AC and not row.first_failure:
            about = {"number": len(row.cells), "sample": test.is_sample, "group": test.group}
            row.first_failure = vars(outcome) | about | {"input_hash": test.input_hash, "answer_hash": test.answer_hash}

    def _add_up(self, row: Row) -> None:
        """As a submission would be, for which tests after a failure may be skipped."""
        rules = self._bench.rules
        tally = Tally(rules.groups, [(item.group, item.weight) for item in self._items])
        for index, cell in enumerate(row.cells):
            if rules.stop_at_failure and not tally.matters(index):
                continue
            if cell.verdict == Verdict.SE:
                break
            tally.add(index, Outcome(cell.verdict, cell.time_ms, 0, fraction=cell.fraction, points=cell.points))
        else:
            if not any(map(tally.matters, range(len(row.cells), len(self._items)))):
                row.verdict, row.score, row.groups = tally.verdict, tally.score, tally.groups
                return
        row.verdict = Verdict.SE

    def _retime(self, row: Row, code: Code) -> Steps:
        """A run is stopped at the limit, so only a longer one shows by how much a solution is too slow."""
        if {cell.verdict for cell in row.cells} - {Verdict.AC} != {Verdict.TLE} or None in row.retimed_ms:
            return
        # Large tests tend to come last, and one that still fails settles it.
        slow = [item for item, cell in zip(self._items, row.cells, strict=True) if cell.verdict == Verdict.TLE][::-1]
        if not (slow := slow[len(row.retimed_ms) :]):
            return
        factor = MARGIN * (for_language(self._bench.rules.time_factors, code.language) or 1)
        rules = replace(self._bench.rules, stop_at_failure=False, time_factors={code.language: factor})
        try:
            with marking(self._sandboxes, code, rules, self._bench.referee, slow) as marks:
                for _index, outcome in marks.outcomes if marks.compiled else ():
                    row.retimed_ms.append(outcome.time_ms if outcome.verdict == Verdict.AC else None)
                    if outcome.verdict != Verdict.AC:
                        return
                    yield _("Giving {name} more time").format(name=row.name)
        except ProblemFault:
            row.retimed_ms.append(None)
