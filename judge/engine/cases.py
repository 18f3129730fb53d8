"""What a program is run on."""

from dataclasses import dataclass
from pathlib import Path

from judge.engine.plan import Allowance


@dataclass(frozen=True)
class Case:
    input: Path | bytes
    answer: Path | None = None  # with none, a normal end is AC
    args: tuple[str, ...] = ()  # for the checker or the interactor
    allowance: Allowance | None = None  # where it is not the problem's
