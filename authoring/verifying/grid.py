"""What a verification has found so far. It is stored as JSON, and is all that its next turn needs."""

from typing import Any, NamedTuple

from pydantic import BaseModel

from authoring.snapshot import Snapshot
from judge.engine.scoring import GroupScore, max_score_of
from judge.engine.verdicts import Verdict
from judge.publishing import meets
from judge.rulebook import rules_of
from judge.workbench import Offers, language_to_run
from problems.models import Program
from problems.soundness import REFEREES


class Column(BaseModel):
    name: str
    group: str
    sample: bool


class Inspection(BaseModel):
    """A validator's look at each input, or a checker's at each answer. Of an interactor, only that it compiles."""

    program_id: int
    name: str
    role: str
    seen: int = 0
    objections: dict[int, str] = {}  # by the test's index
    fault: str = ""


class Cell(NamedTuple):
    verdict: Verdict
    time_ms: int
    fraction: float | None = None
    points: float | None = None


class Row(BaseModel):
    program_id: int
    name: str
    language: str
    expected: str
    limits_ms: dict[str, int]  # by group
    max_score: float
    cells: list[Cell] = []
    retimed_ms: list[int | None] = []  # of slow tests, given more time; None for one that ran out of that too
    first_failure: dict[str, Any] | None = None  # as in a trial's results
    memory_kb: int = 0
    message: str = ""  # the compiler's, the guard's or a checker's fault; with no verdict, why it was not run
    done: bool = False
    verdict: Verdict | None = None
    score: float | None = None
    groups: list[GroupScore] = []

    @property
    def is_reference(self) -> bool:
        return self.expected.split() == [Verdict.AC]

    @property
    def as_labelled(self) -> bool | None:
        return meets(self.expected, self.verdict, self.score, self.max_score) if self.verdict else None


class Grid(BaseModel):
    tests: list[Column] = []
    inspections: list[Inspection] = []
    solutions: list[Row] = []

    @classmethod
    def empty(cls, snapshot: Snapshot, offers: Offers) -> "Grid":
        rules = rules_of(snapshot.problem)

        def row(program: Program) -> Row:
            language = language_to_run(program.language, offers)
            limits_ms = {
                name: rules.allowance_for(language, name).time_ms for name in ("", *(it.name for it in rules.groups))
            }
            return Row(
                program_id=program.pk,
                name=str(program),
                language=language,
                expected=program.expected_verdict,
                limits_ms=limits_ms,
                max_score=max_score_of(rules.groups),
            )

        return cls(
            tests=[
                Column(name=snapshot.name_of(index), group=test.group, sample=test.is_sample)
                for index, test in enumerate(snapshot.tests)
            ],
            inspections=[
                Inspection(program_id=program.pk, name=str(program), role=program.role)
                for role in (Program.Role.VALIDATOR, *REFEREES)
                for program in snapshot.in_role(role)
            ],
            # References first, and then those with the same label together.
            solutions=sorted(
                map(row, snapshot.in_role(Program.Role.SOLUTION)), key=lambda it: (not it.is_reference, it.expected)
            ),
        )

    @property
    def runs(self) -> int:
        return len(self.tests) * (len(self.inspections) + len(self.solutions))

    @property
    def runs_done(self) -> int:
        looks = sum(len(self.tests) if it.fault else it.seen for it in self.inspections)
        return looks + sum(len(self.tests if row.done else row.cells) for row in self.solutions)

    def limit_ms(self, row: Row, index: int) -> int:
        return row.limits_ms.get(self.tests[index].group, row.limits_ms[""])

    def slowest(self, row: Row) -> int | None:
        """The index of the test that took the largest share of its limit."""
        shares = [(cell.time_ms / self.limit_ms(row, index), index) for index, cell in enumerate(row.cells)]
        return max(shares)[1] if shares else None
