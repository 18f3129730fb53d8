"""Choose among the edits that pass, and confirm the choice as an ordinary submission."""

import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from aiassist.evidence.faulty_line.fresh_inputs import FreshInputs
from aiassist.evidence.faulty_line.ranking import measure_suspicion, ranked
from aiassist.evidence.faulty_line.search import Search
from aiassist.evidence.faulty_line.slips import clue_for
from aiassist.evidence.faulty_line.trials import Candidate, OutOfTime, TimelySandboxes, Trial, Trials, passes
from aiassist.evidence.findings import Proof
from aiassist.evidence.scene import Scene
from judge.engine.edits.dialects import DIALECTS
from judge.engine.edits.listing import list_repairs
from judge.engine.edits.variants import open_variants
from judge.engine.marking import grading
from judge.engine.verdicts import Verdict

MENDABLE = (Verdict.WA, Verdict.RE, Verdict.TLE, Verdict.MLE, Verdict.OLE)
SHARE_FOR_RIVALS = 0.4  # of the time that is left when an edit passes, but disagrees with the reference
CLEARLY_IN_TIME = 0.7  # of the limit. Any edit of a program that is barely too slow might pass by luck


def prove_line(scene: Scene) -> Proof | None:
    """Raises NotEditable."""
    if scene.verdict not in MENDABLE or scene.code.language not in DIALECTS or scene.seconds_left <= 0:
        return None
    source, bench = scene.code.source, scene.bench
    try:
        with (
            ThreadPoolExecutor(1) as beside,
            open_variants(TimelySandboxes(scene), scene.code, bench.rules, bench.referee, ()) as variants,
            TemporaryDirectory(prefix="assay-line-") as folder,
        ):
            listing = beside.submit(list_repairs, scene.code.language, source)
            trials = Trials(scene, variants)
            if not any(trial.fails for trial in trials.all):
                return None  # it failed by chance, and any edit might pass by chance
            suspicion = measure_suspicion(scene, variants, trials, listing.result())
            search = Search(ranked(listing.result(), source, suspicion), variants, trials)
            for choice in _choices(scene, search, FreshInputs(scene, trials, Path(folder))):
                if _is_confirmed(scene, trials, choice):
                    # The hidden tests have a say in which edit wins, even where a visible one fails.
                    hidden = not all(test.visible for test in scene.tests)
                    return Proof(clue_for(choice.edit, source, hidden), choice.edit.apply(source))
    except OutOfTime:
        pass
    return None


def _choices(scene: Scene, search: Search, fresh: FreshInputs) -> Iterator[Candidate]:
    """Edits that pass the trials, the best first."""
    while search.best_score_left:
        doubted: list[Candidate] = []
        end = scene.deadline
        while search.best_score_left and (not doubted or time.monotonic() < end):
            for candidate in search.step():
                if not fresh.mistakes(candidate.edit):
                    yield candidate
                elif not fresh.are_generated:
                    doubted.append(candidate)
                    end = min(end, time.monotonic() + scene.seconds_left * SHARE_FOR_RIVALS)
        yield from sorted(doubted, key=lambda it: (fresh.mistakes(it.edit), -it.score))


def _is_confirmed(scene: Scene, trials: Trials, candidate: Candidate) -> bool:
    """A test that refutes the edit joins the trials. Raises OutOfTime."""
    code = replace(scene.code, source=candidate.edit.apply(scene.code.source))
    too_slow = {test.case for test in scene.tests if test.verdict == Verdict.TLE}
    cases = list(dict.fromkeys(test.case for test in scene.tests))
    with grading(scene.sandboxes, code, scene.bench.rules, scene.bench.referee, cases) as program:
        if not program.compiled:
            return False
        for case, outcome in zip(cases, program, strict=True):
            if not passes(outcome) or (case in too_slow and outcome.time_ms > trials.limit_ms(case) * CLEARLY_IN_TIME):
                if all(trial.case != case for trial in trials.all):
                    trials.all.append(Trial(case, None, outcome.time_ms))
                return False
            if scene.seconds_left <= 0 and case != cases[-1]:
                raise OutOfTime
    return True
