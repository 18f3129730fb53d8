"""Try edits on the tests, beginning with the test that refutes most edits for its cost."""

from collections.abc import Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

from aiassist.evidence.scene import KnownTest, Scene
from judge.engine.build_cache import BuildCache
from judge.engine.cases import Case
from judge.engine.edits.edit import Edit
from judge.engine.edits.runs import Try
from judge.engine.edits.variants import SPARE_MS, Variants
from judge.engine.verdicts import Outcome, Verdict
from sandbox.box import Box

MOST_TESTS = 48  # the others are run only to confirm an edit
MOST_KNOWN_FAILURES = 4
SURVEY_MS = 40  # for one test
SURVEY_TOTAL_MS = 150
TIMES_SLOWER = 2
USUAL_SPARE_MS = 4
PATIENCE = 8  # how much longer an edit gets each time that it has run out of time
MOST_AHEAD = 16


class OutOfTime(Exception):
    """The variants are of no further use."""


@dataclass(frozen=True)
class TimelySandboxes:
    """They start no build after the deadline. Edits that do not compile as one take many before their first try."""

    scene: Scene

    @property
    def builds(self) -> BuildCache | None:
        return self.scene.sandboxes.builds

    def box(self, language: str) -> AbstractContextManager[Box]:
        if self.scene.seconds_left <= 0:
            raise OutOfTime
        return self.scene.sandboxes.box(language)


@dataclass(eq=False)
class Trial:
    case: Case
    fails: bool | None  # whether the student's program does; None where that is not known
    usual_ms: int
    tried: int = 0
    refuted: int = 0

    @property
    def worth(self) -> float:
        return (self.refuted + (1.8 if self.fails else 0.6)) / (self.tried + 2) / (self.usual_ms + 10)


@dataclass(eq=False)
class Candidate:
    edit: Edit
    score: float
    timeouts: int = 0
    mends: bool = False  # it has passed a test that the student's program fails


def passes(outcome: Outcome) -> bool:
    """A checker's points do not say whether they are all that the test can give, so they prove nothing."""
    whole = outcome.points is None and (outcome.fraction is None or outcome.fraction >= 1)
    return outcome.verdict == Verdict.AC and whole


def size_of(case: Case) -> int:
    return case.input.stat().st_size if isinstance(case.input, Path) else len(case.input)


class Trials:
    """Making one runs the student's program on the smallest tests. Each method raises OutOfTime."""

    def __init__(self, scene: Scene, variants: Variants) -> None:
        self._scene, self._variants = scene, variants
        self._spare_ms = SPARE_MS.get(scene.code.language, USUAL_SPARE_MS)
        tests = sorted({test.case: test for test in reversed(scene.tests)}.values(), key=lambda it: size_of(it.case))
        failed = [test for test in tests if test.verdict not in (None, Verdict.AC)][:MOST_KNOWN_FAILURES]
        others = [test for test in tests if test not in failed]
        # Half of them are the smallest, and the rest are spread over all sizes.
        half = MOST_TESTS // 2
        others = others[:half] + others[half :: max(1, len(others) // half)][:half]
        self.all: list[Trial] = []
        spent_ms = 0
        for test in [*failed, *others]:
            if spent_ms > SURVEY_TOTAL_MS + self._spare_ms * MOST_AHEAD:
                self.all.append(Trial(test.case, test in failed or None, SURVEY_MS))
            else:
                spent_ms += self._survey(test, is_first=not self.all)

    def outcomes(self, tries: Sequence[Try]) -> Iterator[Outcome]:
        if self._scene.seconds_left <= 0:
            raise OutOfTime
        for outcome in self._variants.screen(tries):
            if self._scene.seconds_left <= 0:
                raise OutOfTime
            yield outcome

    def cut_ms(self, trial: Trial, timeouts: int = 0) -> int:
        return int((TIMES_SLOWER * trial.usual_ms + self._spare_ms) * PATIENCE**timeouts)

    def sift(self, candidates: Sequence[Candidate]) -> tuple[list[Candidate], list[Candidate]]:
        """Those that pass every trial, and those that ran out of less time than the problem allows."""
        left, slow = list(candidates), []
        waiting, count = sorted(self.all, key=lambda trial: -trial.worth), 1
        while left and waiting:
            now, waiting = waiting[:count], waiting[count:]
            pairs = [(candidate, trial) for candidate in left for trial in now]
            tries = [Try(it.edit, trial.case, self.cut_ms(trial, it.timeouts)) for it, trial in pairs]
            refuted, late = set(), set()
            for (candidate, trial), one, outcome in zip(pairs, tries, self.outcomes(tries), strict=True):
                trial.tried += 1
                if passes(outcome):
                    candidate.mends |= trial.fails is True
                elif outcome.verdict == Verdict.TLE and one.cut_ms < self.limit_ms(trial.case):
                    late.add(candidate)
                else:
                    trial.refuted += 1
                    refuted.add(candidate)
            slow += [it for it in left if it in late and it not in refuted]
            left = [it for it in left if it not in late and it not in refuted]
            count = 1 if late or len(left) > 2 else min(2 * count, MOST_AHEAD)
        return left, slow

    def limit_ms(self, case: Case) -> int:
        return (case.allowance or self._scene.bench.rules.allowance_for(self._scene.code.language)).time_ms

    def _survey(self, test: KnownTest, is_first: bool) -> int:
        """Returns the time that it took."""
        endless = test.verdict in (Verdict.TLE, Verdict.OLE, Verdict.MLE)
        if endless:
            self.all.append(Trial(test.case, True, USUAL_SPARE_MS))
            return 0
        [outcome] = self.outcomes([Try(None, test.case, 0 if is_first else SURVEY_MS + self._spare_ms)])
        known = None if test.verdict is None else test.verdict != Verdict.AC
        fails = known if outcome.verdict == Verdict.TLE else not passes(outcome)
        self.all.append(Trial(test.case, fails, outcome.time_ms))
        return outcome.time_ms
