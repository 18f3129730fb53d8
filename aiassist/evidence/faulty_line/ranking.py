"""How likely each edit is to be the one: by its kind, and by the tests that run its line."""

from collections import Counter
from collections.abc import Callable, Sequence
from functools import cache

from aiassist.evidence.coverage import compiled, python
from aiassist.evidence.faulty_line.slips import SLIPS
from aiassist.evidence.faulty_line.trials import Candidate, Trials
from aiassist.evidence.faulty_line.twins import joined, twins_of
from aiassist.evidence.scene import Scene
from judge.engine.edits.edit import Edit, Kind
from judge.engine.edits.runs import Try
from judge.engine.edits.variants import Variants
from judge.engine.languages import LANGUAGES
from judge.engine.verdicts import Verdict

TRACED_FAILURES, TRACED_PASSES = 4, 5
MOST_TRACED_MS = 100
NOT_REACHED = 0.01  # not ruled out, as a declaration or a constant has no coverage of its own
ACTS_ELSEWHERE = 0.4  # an edit that moves or adds a statement matters to tests that never reach its line
TWINS = 0.35  # below any line that all failing tests run, so that each is first tried alone
CROWDING = 0.7  # among many edits of one kind on one line, each is less likely


def ranked(edits: Sequence[Edit], source: str, suspicion: Callable[[int], float]) -> list[Candidate]:
    crowd, suspicion = Counter((edit.kind, edit.line) for edit in edits), cache(suspicion)

    def prior(edit: Edit) -> float:
        return float(SLIPS[edit.kind].weight / crowd[edit.kind, edit.line] ** CROWDING)

    def score(edit: Edit) -> float:
        acts_elsewhere = edit.kind == Kind.INDENTATION or "\n" in edit.replacement + source[edit.start : edit.end]
        return prior(edit) * max(suspicion(edit.line), ACTS_ELSEWHERE * acts_elsewhere)

    candidates = [Candidate(edit, score(edit)) for edit in edits]
    for twins in twins_of(edits, source):
        candidates += (Candidate(edit, min(map(prior, twins)) * TWINS) for edit in joined(twins, source))
    return sorted(candidates, key=lambda candidate: -candidate.score)


def suspicion_by(failing: Sequence[set[int]], passing: Sequence[set[int]]) -> Callable[[int], float]:
    """One edit can only mend a test that reaches it. A line that passing tests avoid is the more suspect."""

    def suspicion(line: int) -> float:
        if not all(line in lines for lines in failing if lines):
            return NOT_REACHED
        return 1 - 0.6 * sum(line in lines for lines in passing) / (len(passing) + 1)

    return suspicion


def measure_suspicion(
    scene: Scene, variants: Variants, trials: Trials, edits: Sequence[Edit]
) -> Callable[[int], float]:
    quick = [trial for trial in trials.all if trial.usual_ms <= MOST_TRACED_MS]
    failing = [trial for trial in quick if trial.fails][:TRACED_FAILURES]
    traced = failing + [trial for trial in quick if trial.fails is False][:TRACED_PASSES]
    found: list[set[int]] | None = None
    if failing and LANGUAGES[scene.code.language].forks:
        tries = [Try(None, it.case, trials.cut_ms(it)) for it in traced]
        found = python.lines_run(variants, scene.code.source, tries, scene.deadline)
    elif failing and scene.verdict != Verdict.TLE:
        found = compiled.lines_run(scene, [trial.case for trial in traced], edits)
    return suspicion_by(found[: len(failing)], found[len(failing) :]) if found else suspicion_by([], [])
