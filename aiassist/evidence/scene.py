"""What every experiment is given."""

import time
from collections.abc import Sequence
from dataclasses import dataclass

from judge.engine.cases import Case
from judge.engine.code import Code, Sandboxes
from judge.engine.verdicts import Verdict
from judge.workbench import Workbench


@dataclass(frozen=True)
class KnownTest:
    case: Case  # with its group's limits
    visible: bool  # whether the student may see it. Nothing of any other may be told, apart from a rationed line
    verdict: Verdict | None  # None where judging stopped before it
    validator_args: str = ""


@dataclass(frozen=True)
class Scene:
    sandboxes: Sandboxes
    bench: Workbench  # the problem's rules, referee, generators, validators and references
    code: Code
    verdict: Verdict
    tests: Sequence[KnownTest]
    deadline: float  # by `time.monotonic`

    @property
    def seconds_left(self) -> float:
        return self.deadline - time.monotonic()
