"""The other solutions that are asked about the reference's answer to a new input."""

from dataclasses import dataclass

from authoring.drafting.sheet import PREFIX
from authoring.snapshot import Snapshot
from judge.engine.code import Code
from judge.engine.verdicts import Verdict
from judge.workbench import Offers, is_reference, runnable
from problems.models import Program

MOST_REFERENCES = 2
MOST_BRUTE_FORCES = 1  # each may cost the whole time limit
NEVER_WRONG = {Verdict.AC, Verdict.TLE, Verdict.MLE, Verdict.RE}


@dataclass(frozen=True)
class Witness:
    code: Code
    is_reference: bool

    def disputes(self, verdict: Verdict) -> bool:
        """A brute force need not finish."""
        return verdict != Verdict.AC if self.is_reference else verdict == Verdict.WA


def is_by_a_model(name: str) -> bool:
    return name.startswith(PREFIX)


def witnesses_to(code: Code, snapshot: Snapshot, offers: Offers) -> list[Witness]:
    references: list[Witness] = []
    brute_forces: list[Witness] = []
    for program in sorted(snapshot.in_role(Program.Role.SOLUTION), key=lambda it: is_by_a_model(it.name)):
        other, label = runnable(program, offers), set(program.expected_verdict.split())
        if other.source != code.source and offers(other.language) and Verdict.AC in label and label <= NEVER_WRONG:
            (references if is_reference(program) else brute_forces).append(Witness(other, is_reference(program)))
    return references[:MOST_REFERENCES] + brute_forces[:MOST_BRUTE_FORCES]
