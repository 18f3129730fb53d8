"""All that a job has found so far. It is kept in the job's row, so that the next turn goes on from there."""

from collections import Counter
from enum import StrEnum

from django.utils.translation import gettext as _
from pydantic import BaseModel

from judge.engine.edits.edit import Edit, Kind
from judge.engine.verdicts import Verdict

CONTEXT_CHARS = 80


class CannotRun(Exception):
    """The message is for the teacher."""


class Fate(StrEnum):
    UNTRIED = "untried"
    INVALID = "invalid"  # does not compile
    KILLED = "killed"
    SLOW = "slow"  # failed no test, but ran out of a scaled limit, and has not had the real one
    SURVIVED = "survived"


class Survivor(BaseModel):
    line: int
    kind: Kind
    description: str
    before: str  # the text on either side of the change
    old: str
    new: str
    after: str
    inputs_tried: int = 0
    searched: bool = False  # the sources of inputs have run dry
    timeouts: int = 0  # how often it was given the real limit on a new input

    @classmethod
    def of(cls, edit: Edit, source: str) -> "Survivor":
        start, end = edit.surroundings(source)
        before, after = source[start : edit.start].lstrip(), source[edit.end : end].rstrip()
        return cls(
            line=edit.line,
            kind=edit.kind,
            description=edit.description,
            before="…" * (len(before) > CONTEXT_CHARS) + before[-CONTEXT_CHARS:],
            old=source[edit.start : edit.end],
            new=edit.replacement,
            after=after[:CONTEXT_CHARS] + "…" * (len(after) > CONTEXT_CHARS),
        )


class Edge(BaseModel, frozen=True):
    """A quantity in an input that is smaller, or larger, than in every test."""

    quantity: str
    value: int
    tested: int  # the nearest that a test comes

    def __str__(self) -> str:
        if self.value < self.tested:
            return _("No test has a {quantity} below {tested:,}. This one has {value:,}.").format(**vars(self))
        return _("No test has a {quantity} above {tested:,}. This one has {value:,}.").format(**vars(self))

    def falls_short_of(self, other: "Edge") -> bool:
        between = self.tested < self.value < other.value or other.value < self.value < self.tested
        return self.quantity == other.quantity and between


class Catch(BaseModel):
    """A valid input, with the reference's answer, that some survivors fail or that reaches an untested limit."""

    input_hash: str
    answer_hash: str
    input_bytes: int
    origin: str
    groups: list[str]  # those that it may join; an empty name where there are none
    verdicts: dict[int, Verdict]  # by mutant
    edges: list[Edge] = []


class Mark(BaseModel):
    """What the reference got on one test."""

    verdict: Verdict
    time_ms: int
    fraction: float | None
    points: float | None


class Source(BaseModel):
    """How far one source of inputs has got."""

    attempts: int = 0
    seconds: float = 0


class Findings(BaseModel):
    """A mutant is known by its place in `fates`."""

    program_id: int
    spent_seconds: float = 0
    marks: list[Mark] = []
    fates: list[Fate] = []
    survivors: dict[int, Survivor] = {}
    tests_read: int = 0
    ranges: dict[str, tuple[int, int]] = {}  # of each quantity, over those tests
    edges_searched: bool = False
    sources: dict[str, Source] = {}
    inputs: int = 0  # valid ones that were tried
    tries: int = 0  # runs of a mutant
    catches: list[Catch] = []
    notes: dict[str, str] = {}  # only the first on each subject is kept

    def counts(self) -> dict[str, int]:
        counted = Counter(self.fates)
        return {fate.value: counted[fate] for fate in Fate}

    def best_catches(self) -> list[Catch]:
        """Few and small inputs that do as much as all do. Each names only what it is chosen for."""
        edges = {edge for catch in self.catches for edge in catch.edges}
        left: set[int | Edge] = {edge for edge in edges if not any(map(edge.falls_short_of, edges))}
        left |= {mutant for catch in self.catches for mutant in catch.verdicts}

        def worth(catch: Catch) -> float:
            # An input a hundred times as long must do about twice as much.
            return len(left & {*catch.verdicts, *catch.edges}) / (catch.input_bytes + 20) ** 0.15

        chosen = []
        while left:
            best = max(self.catches, key=worth)
            verdicts = {mutant: verdict for mutant, verdict in best.verdicts.items() if mutant in left}
            chosen.append(best.model_copy(update={"verdicts": verdicts, "edges": [e for e in best.edges if e in left]}))
            left -= {*best.verdicts, *best.edges}
        return sorted(chosen, key=lambda catch: -len(catch.verdicts))
