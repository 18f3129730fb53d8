"""Time the program, and then the reference, on generated inputs of doubling sizes."""

import itertools
import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache, partial

from aiassist.evidence.counterexample.authority import generated, peer_of, references_of, run_reference
from aiassist.evidence.scene import Scene
from judge.engine.cases import Case
from judge.engine.code import Code
from judge.engine.grade import BY_TOKENS
from judge.engine.marking import grading
from judge.engine.plan import Allowance
from judge.engine.verdicts import Verdict

DOUBLINGS = [1 << power for power in range(21)]
LARGEST_INPUT_BYTES = 8 << 20
# Shorter times, beyond that of starting, say more of the runtime and of the machine than of the program.
NOISE_MS = {"java": 40, "pypy": 30, "javascript": 20}
USUAL_NOISE_MS = 5
LONGEST_RUN_MS = 600
SLOW_ENOUGH_TO_SAMPLE = 10  # times the noise
LEAST_GAIN = 1.2  # in length, for an input to count as larger; a generator stops at the problem's limits
MOST_DISAGREEMENT = 1.5  # between two successive factors
MOST_SEEDS = 3
REFERENCE_SECONDS = 0.3


@dataclass(frozen=True)
class Timing:
    size: int
    time_ms: int
    stopped: bool  # it would have taken longer


@dataclass(frozen=True)
class Curve:
    timings: Sequence[Timing]  # by rising size
    language: str

    @property
    def start_ms(self) -> int:
        """What it takes on any input."""
        return min((timing.time_ms for timing in self.timings if not timing.stopped), default=0)

    @property
    def noise_ms(self) -> int:
        return max(NOISE_MS.get(self.language, USUAL_NOISE_MS), self.start_ms // 3)

    def own_ms(self, timing: Timing) -> int:
        return timing.time_ms - self.start_ms

    @property
    def is_slow(self) -> bool:
        return any(it.stopped or self.own_ms(it) >= SLOW_ENOUGH_TO_SAMPLE * self.noise_ms for it in self.timings)

    @property
    def last_three(self) -> Sequence[Timing]:
        return [timing for timing in self.timings if not timing.stopped][-3:]

    @property
    def factor(self) -> float | None:
        """By which time grows when the size doubles, if the last two doublings agree on one."""
        sizes, times = [it.size for it in self.last_three], [self.own_ms(it) for it in self.last_three]
        if len(times) < 3 or min(times) < self.noise_ms or sizes[2] != 4 * sizes[0]:
            return None
        low, high = sorted([times[1] / times[0], times[2] / times[1]])
        return math.sqrt(low * high) if low > LEAST_GAIN and high <= low * MOST_DISAGREEMENT else None


@dataclass(frozen=True)
class Growth:
    program: Curve
    reference: Curve  # at the program's least size, and from its largest on; it may be empty
    slowest_input: bytes | None


def measure_growth(scene: Scene) -> Growth | None:
    """None where no generated input takes the program a measurable time."""
    if not scene.bench.generators or scene.seconds_left <= 0:
        return None
    with grading(scene.sandboxes, scene.code, scene.bench.rules, BY_TOKENS) as program:

        def run(given: bytes) -> tuple[int, bool] | None:
            outcome = program.outcome(Case(given, allowance=(allowance := _allowance(scene, scene.code))))
            stopped = outcome.verdict == Verdict.TLE and outcome.time_ms >= allowance.time_ms  # and not asleep
            return (outcome.time_ms, stopped) if stopped or outcome.verdict == Verdict.AC else None

        for attempt, generator in zip(range(MOST_SEEDS * program.compiled), itertools.cycle(scene.bench.generators)):
            make = cache(partial(_valid_input, scene, generator, attempt))
            curve = _climb(scene, scene.code, make, run, DOUBLINGS)
            if curve.is_slow:
                return Growth(curve, _reference_curve(scene, make, curve), make(curve.timings[-1].size))
    return None


def _reference_curve(scene: Scene, make: Callable[[int], bytes | None], program: Curve) -> Curve:
    if not (references := references_of(scene)):
        return Curve([], "")

    def run(given: bytes) -> tuple[int, bool] | None:
        ran = run_reference(scene, references[0], given, _allowance(scene, references[0]))
        return None if ran.failure else (ran.time_ms, False)

    # It gets a moment even when the time is up: without it, the program's times have no scale.
    briefly = replace(scene, deadline=time.monotonic() + REFERENCE_SECONDS)
    sizes = [size for size in DOUBLINGS if size == program.timings[0].size or size >= program.timings[-1].size]
    return _climb(briefly, references[0], make, run, sizes)


def _climb(
    scene: Scene,
    code: Code,
    make: Callable[[int], bytes | None],
    run: Callable[[bytes], tuple[int, bool] | None],
    sizes: list[int],
) -> Curve:
    timings: list[Timing] = []
    curve, length = Curve(timings, code.language), 0
    for size in sizes:
        if scene.seconds_left <= 0 or (curve.factor and curve.is_slow):
            break
        if given := make(size):
            # Small sizes are often raised to a least one, and differ by chance.
            if (size > 64 and len(given) < LEAST_GAIN * length) or not (measured := run(given)):
                break
            timings.append(timing := Timing(size, *measured))
            length = len(given)
            if timing.stopped:
                break
        elif timings:
            break
    return curve


def _valid_input(scene: Scene, generator: Code, attempt: int, size: int) -> bytes | None:
    given = generated(scene, generator, attempt, size, LARGEST_INPUT_BYTES)
    return given if given and peer_of(scene, given) else None


def _allowance(scene: Scene, code: Code) -> Allowance:
    whole = scene.bench.rules.allowance_for(code.language)
    return replace(whole, time_ms=min(whole.time_ms, LONGEST_RUN_MS))
