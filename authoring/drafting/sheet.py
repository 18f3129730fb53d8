"""What a model has proposed, and what running it has shown. It is stored as JSON, and passes between the queues."""

from enum import StrEnum

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop
from pydantic import BaseModel, field_validator

from judge.engine.verdicts import Verdict

MOST_TRIES = 3
PREFIX = "model/"  # of the name of every test and program that came from a draft


class Part(StrEnum):
    EFFICIENT = "efficient"
    BRUTE_FORCE = "brute_force"
    VALIDATOR = "validator"
    GENERATOR = "generator"


SOLUTIONS = (Part.EFFICIENT, Part.BRUTE_FORCE)
TITLES = {
    Part.EFFICIENT: gettext_noop("efficient solution"),
    Part.BRUTE_FORCE: gettext_noop("brute force"),
    Part.VALIDATOR: gettext_noop("validator"),
    Part.GENERATOR: gettext_noop("generator"),
}


class Proposal(BaseModel):
    part: Part
    language: str
    source: str = ""
    tries: int = 0
    fault: str = ""  # why it cannot be used
    feedback: str = ""  # the same for the model, which hears nothing of hidden tests
    screened: bool = False
    passed: int = 0  # of the problem's own tests
    too_slow: int = 0

    @property
    def title(self) -> str:
        return _(TITLES[self.part])

    @property
    def usable(self) -> bool:
        return self.screened and not self.fault

    @property
    def wants_writing(self) -> bool:
        return self.tries < MOST_TRIES and bool(self.fault or not self.source)


class State(StrEnum):
    """In the order in which they are shown."""

    DISAGREEMENT = "disagreement"
    KEPT = "kept"
    WITHHELD = "withheld"  # the programs agree on it, but their agreement cannot be trusted
    UNCONFIRMED = "unconfirmed"
    INVALID = "invalid"


class Output(BaseModel):
    """What one program made of one input."""

    program: str
    part: Part | None = None  # None for a reference that the problem already has
    independent: bool = False  # a reference that no draft wrote
    verdict: Verdict  # AC where it ended normally
    over_limit: bool = False  # of time, memory or depth, which says nothing against its answers
    note: str = ""
    hash: str = ""
    differs: bool = False  # from the first output, or it crashed where another program did not


class Candidate(BaseModel):
    name: str
    input_hash: str
    generated: bool = False
    groups: list[str] = []  # those for which the validators accept it; the empty string where there are none
    outputs: list[Output] = []  # the references' first
    answer_hash: str = ""
    state: State | None = None
    reason: str = ""


class Sheet(BaseModel):
    programs: dict[Part, Proposal] = {}
    twins: bool = False  # the two solutions are the same program
    edges: list[str] = []
    edge_tries: int = 0
    edges_fault: str = ""
    inputs_tried: int = 0
    solutions_run: int = 0
    candidates: list[Candidate] = []
    notes: list[str] = []

    @field_validator("programs")
    @classmethod
    def _in_order(cls, programs: dict[Part, Proposal]) -> dict[Part, Proposal]:
        """The generator is tried on the validator, so comes after it. PostgreSQL does not keep the order of keys."""
        return {part: programs[part] for part in Part if part in programs}

    @property
    def wants_writing(self) -> bool:
        return any(proposal.wants_writing for proposal in self.programs.values())

    def usable(self, part: Part) -> bool:
        return part in self.programs and self.programs[part].usable

    def in_state(self, state: State) -> list[Candidate]:
        return [candidate for candidate in self.candidates if candidate.state == state]
