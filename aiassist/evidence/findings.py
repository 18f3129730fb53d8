"""What experiments find. Each text is written for the student, and holds nothing of a hidden test."""

from dataclasses import dataclass

from judge.engine.verdicts import Verdict


@dataclass(frozen=True)
class Clue:
    message: str
    hint: str = ""
    line: int | None = None
    from_hidden_test: bool = False  # the line is then rationed, and the words come from a fixed list


@dataclass(frozen=True)
class Proof:
    """A small edit with which the program passes every test. The clue never holds the edit."""

    clue: Clue
    mended_source: str


@dataclass(frozen=True)
class Counterexample:
    input: str
    expected: str  # what the reference prints
    output: str
    verdict: Verdict
    validated: bool  # whether the problem has a validator, which accepts it
