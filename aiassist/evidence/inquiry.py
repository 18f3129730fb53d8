"""Run the experiments that fit a verdict, within one time budget: cheap ones first, and those that cost no ration."""

import logging
import time
from collections.abc import Callable, Collection, Generator, Sequence
from dataclasses import dataclass, replace

from aiassist.evidence.counterexample import find_counterexample
from aiassist.evidence.crash import locate_crash
from aiassist.evidence.faulty_line import prove_line
from aiassist.evidence.findings import Clue, Counterexample, Ending, Experiment, Progress, Proof
from aiassist.evidence.scene import Scene
from aiassist.evidence.slowness import explain_slowness
from judge.engine.cases import Case
from judge.engine.edits.dialects import DIALECTS
from judge.engine.edits.edit import NotEditable
from judge.engine.splicing import family_of
from judge.engine.verdicts import Verdict
from judge.queue.lease import LeaseLost
from judge.queue.queues import NotNow

Finding = Clue | Proof | Counterexample

# Each gets its share of the time that is left, so what one does not use goes to those after it.
WEIGHTS = {Experiment.CRASH: 3, Experiment.SLOWNESS: 4, Experiment.COUNTEREXAMPLE: 2, Experiment.FAULTY_LINE: 4}
NEARLY_ALL = 0.9  # a search stops a little early rather than start a run that it cannot finish

log = logging.getLogger(__name__)


def inquire(
    scene: Scene,
    may_use_hidden: Callable[[], bool] = lambda: True,
    settled: Collection[str] = (),
    example: Counterexample | None = None,
) -> Generator[Finding | Progress, None, None]:
    """Each experiment gives a Progress as it begins, its findings, and a Progress with its ending.

    `may_use_hidden` is asked before each experiment that could tell a line from a hidden test; it then tells at most
    one. `settled` are the experiments that an earlier inquiry has made, and `example` is what it found.
    """
    inquiry = _Inquiry(may_use_hidden, example)
    plan = [experiment for experiment in plan_for(scene) if experiment not in settled]
    for index, experiment in enumerate(plan):
        yield Progress(experiment)
        seconds = scene.seconds_left * WEIGHTS[experiment] / sum(WEIGHTS[later] for later in plan[index:])
        findings, ending = inquiry.make(experiment, replace(scene, deadline=time.monotonic() + seconds))
        yield from findings
        yield Progress(experiment, ending)
        if (experiment, ending) == (Experiment.FAULTY_LINE, Ending.FOUND):
            return  # nothing after it could say more


def plan_for(scene: Scene) -> list[Experiment]:
    has_answers = scene.bench.references or _failed_case(scene, visible=True)
    search = [Experiment.COUNTEREXAMPLE] if has_answers and not scene.bench.rules.interactor else []
    edits = [Experiment.FAULTY_LINE] if scene.code.language in DIALECTS else []
    # In C and C++, a bad index or an overflow may end in any verdict. A checked build finds it.
    checked = [Experiment.CRASH] if family_of(scene.code.language) == "c" else []
    match scene.verdict:
        case Verdict.RE if _failed_case(scene, visible=True):
            return [Experiment.CRASH, *search, *edits]
        case Verdict.RE:  # a crash on the counterexample costs no ration
            return [*search, Experiment.CRASH, *edits]
        case Verdict.TLE:
            return [Experiment.SLOWNESS, *search, *edits, *checked]
        case Verdict.WA | Verdict.MLE | Verdict.OLE:
            return [*search, *edits, *checked]
    return []


@dataclass
class _Inquiry:
    may_use_hidden: Callable[[], bool]
    example: Counterexample | None
    refused: bool = False

    def make(self, experiment: Experiment, scene: Scene) -> tuple[Sequence[Finding], Ending]:
        if (seconds := scene.seconds_left) <= 0:
            return [], Ending.OUT_OF_TIME
        self.refused = False
        try:
            findings = [finding for finding in getattr(self, experiment)(scene) if finding]
        except (NotNow, LeaseLost):
            raise
        except NotEditable:
            return [], Ending.UNREADABLE
        except Exception:  # what it says may come from a hidden test, so it goes to the log alone
            log.exception("The %s experiment failed.", experiment)
            return [], Ending.FAILED
        if findings:
            return findings, Ending.FOUND
        if self.refused:
            return [], Ending.RATIONED
        return [], Ending.OUT_OF_TIME if scene.seconds_left < seconds * (1 - NEARLY_ALL) else Ending.NOTHING

    def counterexample(self, scene: Scene) -> list[Counterexample | None]:
        found = find_counterexample(scene)
        self.example = found and replace(found, validated=found.validated and bool(scene.bench.validators))
        return [self.example]

    def crash(self, scene: Scene) -> list[Clue | None]:
        if case := _failed_case(scene, visible=True):
            return [locate_crash(scene, case, True)]
        if self.example and self.example.verdict in (scene.verdict, Verdict.RE):
            return [locate_crash(scene, Case(self.example.input.encode()), True)]
        if (case := _failed_case(scene, visible=False)) and self._may_use(scene):
            clue = locate_crash(scene, case, False)
            return [clue and replace(clue, from_hidden_test=True)]
        return []

    def slowness(self, scene: Scene) -> list[Clue]:
        if not self._may_use(scene):
            scene = replace(scene, tests=[test for test in scene.tests if test.visible])
        clues = explain_slowness(scene)
        hidden = [clue for clue in clues if clue.from_hidden_test]
        return [clue for clue in clues if not clue.from_hidden_test or (clue is hidden[0] and not self.refused)]

    def faulty_line(self, scene: Scene) -> list[Proof]:
        if not (self._may_use(scene) and (proof := prove_line(scene))):
            return []
        return [replace(proof, clue=replace(proof.clue, from_hidden_test=_has_hidden(scene)))]

    def _may_use(self, scene: Scene) -> bool:
        self.refused = _has_hidden(scene) and not self.may_use_hidden()
        return not self.refused


def _has_hidden(scene: Scene) -> bool:
    return not all(test.visible for test in scene.tests)


def _failed_case(scene: Scene, *, visible: bool) -> Case | None:
    return next((test.case for test in scene.tests if test.verdict == scene.verdict and test.visible == visible), None)
