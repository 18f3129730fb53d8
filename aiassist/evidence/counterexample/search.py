"""Try the samples, then generated inputs, then changed ones, and shrink the first on which the program fails."""

import contextlib
import time
from collections.abc import Iterator
from dataclasses import replace

from aiassist.evidence.counterexample.shrinking import shrunk
from aiassist.evidence.counterexample.sources import new_inputs
from aiassist.evidence.counterexample.trying import Failure, Trier
from aiassist.evidence.findings import Counterexample
from aiassist.evidence.scene import Scene
from judge.engine.build import as_text
from judge.engine.verdicts import Verdict

# This also bounds what a program can have the reference answer, by failing only where it wants to.
SHOWN_INPUT_BYTES = 400
SHOWN_OUTPUT_CHARS = 2000
SMALL_ENOUGH_BYTES = 60  # for a sure input not to be given up for a smaller one that nothing has validated
SHARE_FOR_SEARCHING = 0.6
MOST_STARTS = 3


def find_counterexample(scene: Scene) -> Counterexample | None:
    if scene.bench.rules.interactor or all(test.verdict in (None, Verdict.AC) for test in scene.tests):
        return None
    with contextlib.ExitStack() as stack:
        trier = Trier(scene, stack)
        for _, start in zip(range(MOST_STARTS), _failures(scene, trier), strict=False):
            stays = start.is_sure and not scene.bench.validators and len(start.given) <= SMALL_ENOUGH_BYTES
            for failure in dict.fromkeys([start if stays else shrunk(start, trier), start]):
                if _can_be_shown(failure) and (confirmed := trier.confirmed(failure)):
                    return _as_shown(scene, confirmed)
    return None


def _failures(scene: Scene, trier: Trier) -> Iterator[Failure]:
    # The rest is kept for shrinking.
    until = time.monotonic() + SHARE_FOR_SEARCHING * scene.seconds_left
    yield from filter(None, map(trier.failure_on_sample, trier.samples.failed))
    if trier.can_answer:
        for given, is_generated in new_inputs(replace(scene, deadline=until), trier.samples):
            if trier.is_spent:
                return
            if failure := trier.failure(given, is_generated=is_generated):
                yield failure


def _can_be_shown(failure: Failure) -> bool:
    return len(failure.given) <= SHOWN_INPUT_BYTES and len(failure.expected) <= SHOWN_OUTPUT_CHARS


def _as_shown(scene: Scene, failure: Failure) -> Counterexample:
    output = failure.outcome.stdout
    output = output if len(output) <= SHOWN_OUTPUT_CHARS else f"{output[:SHOWN_OUTPUT_CHARS]}…"
    given, expected = as_text(failure.given), as_text(failure.expected)
    validated = bool(scene.bench.validators) and not scene.bench.objection(failure.given, failure.peer.validator_args)
    return Counterexample(given, expected, output, failure.outcome.verdict, validated)
