"""Choose the inputs to measure on: a failed sample, generated ones, and a hidden test only where neither is slow."""

from dataclasses import replace

from aiassist.evidence.counterexample.samples import small_input
from aiassist.evidence.counterexample.search import SHOWN_INPUT_BYTES
from aiassist.evidence.findings import Clue
from aiassist.evidence.scene import Scene
from aiassist.evidence.slowness import words
from aiassist.evidence.slowness.growth import measure_growth
from aiassist.evidence.slowness.hot_line import hot_line
from judge.engine.cases import Case
from judge.engine.verdicts import Verdict

SHARE_FOR_GROWTH = 0.55


def explain_slowness(scene: Scene) -> list[Clue]:
    """A clue with a line comes first."""
    if scene.bench.rules.interactor or scene.verdict != Verdict.TLE or scene.seconds_left <= 0:
        return []
    late = sorted((test for test in scene.tests if test.verdict == Verdict.TLE), key=lambda test: not test.visible)
    if late and late[0].visible and small_input(late[0], SHOWN_INPUT_BYTES) is not None:
        return [words.stuck_on_a_sample(hot_line(scene, late[0].case))]
    growth = measure_growth(replace(scene, deadline=scene.deadline - (1 - SHARE_FOR_GROWTH) * scene.seconds_left))
    clues = [clue] if growth and (clue := words.of_growth(growth)) else []
    if late and late[0].visible:
        case, place = late[0].case, words.SLOW_TEST
    elif growth and growth.slowest_input:
        case, place = Case(growth.slowest_input), words.GENERATED
    elif late:
        spot = hot_line(scene, late[0].case)
        return [words.of_hidden_spot(spot), *clues] if spot else clues
    else:
        return clues
    return [words.of_spot(spot, place), *clues] if (spot := hot_line(scene, case)) else clues
