"""The line on which a program spends most of its time. A program can forge the samples, and so choose the line."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache

from aiassist.evidence.crash.running import allowance_of, in_time
from aiassist.evidence.scene import Scene
from aiassist.evidence.slowness.samplers import SAMPLERS, SAMPLES, Sampler
from judge.engine.build import as_text, compiling
from judge.engine.cases import Case
from judge.engine.framing import Framed, framed
from judge.engine.languages import LANGUAGES
from judge.engine.plan import COMPILE_LIMITS, Plan
from judge.engine.splicing import family_of
from sandbox.steps import Command, Seal

LONGEST_RUN_MS = 600
SHORTEST_RUN_MS = 150
BUILD_OVERRUN_SECONDS = 1  # to cut a build short is to waste all of it
MOST_BYTES = 1 << 20
FEWEST_SAMPLES = 8
LEAST_SHARE = 0.2


@dataclass(frozen=True)
class Spot:
    line: int
    share: float  # of the samples


def hot_line(scene: Scene, case: Case) -> Spot | None:
    """The innermost of the student's own lines counts, so a line is charged with the library calls that it makes."""
    # PyPy's compiled loops do not keep their line up to date.
    language = "python" if scene.code.language == "pypy" else scene.code.language
    if not (make := SAMPLERS.get(family_of(language))) or not scene.bench.offers(language):
        return None
    scene = replace(scene, code=replace(scene.code, language=language))
    whole = framed(scene.code, scene.bench.rules)
    sampler = make(Plan(LANGUAGES[whole.code.language], whole.code.source, allowance_of(scene, case), whole.code.files))
    own_line = cache(lambda line: _own_line(whole, sampler.place, line))
    stacks = _sampled(scene, case, sampler)
    lines = Counter(next(filter(None, map(own_line, stack)), None) for stack in stacks)
    rows = re.split(r"\r\n?|\n", scene.code.source)
    for line, count in lines.most_common():
        if line and line <= len(rows) and rows[line - 1].strip():
            is_clear = len(stacks) >= FEWEST_SAMPLES and count >= LEAST_SHARE * len(stacks)
            return Spot(line, count / len(stacks)) if is_clear else None
    return None


def _sampled(scene: Scene, case: Case, sampler: Sampler) -> list[list[int]]:
    with scene.sandboxes.box(scene.code.language) as box:
        patient = replace(scene, deadline=scene.deadline + BUILD_OVERRUN_SECONDS)
        steps = [*sampler.build_steps(in_time(COMPILE_LIMITS, patient)), Seal()]
        if compiling(steps, box.execute(steps))[0] is not None:
            return []
        command = sampler.run_step(case.input)
        cpu_ms = max(SHORTEST_RUN_MS, min(in_time(command.limits, scene).cpu_ms, LONGEST_RUN_MS))
        limits = replace(command.limits, cpu_ms=cpu_ms, wall_ms=2 * cpu_ms, close_call_ms=0)
        samples, stopped = b"", False
        for run in box.execute([replace(command, limits=limits, results=(SAMPLES,))]):
            samples = run.results[SAMPLES].read(MOST_BYTES) if SAMPLES in run.results else b""
            stopped = bool(run.stopped_for)

        def ask(command: Command) -> str:
            return next(as_text(run.stdout.read(MOST_BYTES)) for run in box.execute([command]))

        stacks = sampler.stacks(as_text(samples), ask)
    # What was cut short would have gone on as it ended, and not as it began, by reading its input.
    return stacks[len(stacks) // 3 :] if stopped else stacks


def _own_line(whole: Framed, place: Callable[[int], str], line: int) -> int | None:
    """As a message that names it would be rewritten for the student."""
    numbers = re.findall(r"(?:line |:)(\d+)", whole.own_lines(place(line)))
    return int(numbers[-1]) if numbers else None
