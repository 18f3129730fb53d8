"""Tell a real repair from an edit that fits the tests by accident: compare it with the reference on new inputs."""

import itertools
import random
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from django.utils.functional import cached_property

from aiassist.evidence.counterexample.authority import GENERATING_MS
from aiassist.evidence.faulty_line.trials import Trials, passes, size_of
from aiassist.evidence.scene import KnownTest, Scene
from authoring.strength.changes import Changer
from judge.engine.cases import Case
from judge.engine.edits.edit import Edit
from judge.engine.edits.runs import Try
from judge.engine.edits.variants import SPARE_MS
from judge.engine.framing import framed
from judge.engine.tools import TOOL_ALLOWANCE
from judge.engine.verdicts import Verdict

MOST_INPUTS = 24
MOST_SECONDS = 0.5  # once the first has been made, for which programs may have to be compiled
MOST_BYTES = 2000
SIZES = (2, 3, 5, 8)
RUN_MS = 30


class FreshInputs:
    """Nothing is run until it is needed. No input is ever shown, so hidden tests may serve as their models."""

    def __init__(self, scene: Scene, trials: Trials, folder: Path) -> None:
        self._scene, self._trials, self._folder, self._bench = scene, trials, folder, scene.bench
        self._mistakes: dict[Edit, int] = {}
        # Only then does one mistake refute an edit: a changed test may break a promise that no validator checks.
        self.are_generated = bool(self._bench.generators)

    def mistakes(self, edit: Edit) -> int:
        """Raises OutOfTime."""
        if edit not in self._mistakes:
            cut_ms = RUN_MS + SPARE_MS.get(self._scene.code.language, 0)
            outcomes = self._trials.outcomes([Try(edit, case, cut_ms) for case in self._cases])
            self._mistakes[edit] = sum(not passes(it) and it.verdict != Verdict.TLE for it in outcomes)
        return self._mistakes[edit]

    @cached_property
    def _cases(self) -> list[Case]:
        bench, rules = self._bench, self._bench.rules
        references = [code for code in bench.references if bench.offers(code.language)]
        # A checker may rightly fail on an input that is not valid.
        if not references or rules.interactor or (rules.checker and not (bench.generators or bench.validators)):
            return []
        if self._scene.seconds_left < MOST_SECONDS:
            return []
        reference = min(references, key=lambda code: code.language != "python")  # which needs no compile
        tool = bench.tool(framed(reference, rules).code)
        allowance = replace(rules.allowance, time_ms=RUN_MS + SPARE_MS.get(reference.language, 0))
        cases: dict[bytes, Case] = {}
        end = self._scene.deadline
        for number, (test, given) in enumerate(itertools.islice(self._inputs(), 2 * MOST_INPUTS)):
            is_fit = given not in cases and not bench.objection(given, test.validator_args)
            if is_fit and not (ran := tool.run(stdin=given, allowance=allowance)).failure:
                (answer := self._folder / str(number)).write_bytes(ran.stdout)
                cases[given] = replace(test.case, input=given, answer=answer)
            end = min(end, time.monotonic() + min(MOST_SECONDS, self._scene.seconds_left / 4))
            if len(cases) == MOST_INPUTS or time.monotonic() > end:
                break
        return list(cases.values())

    def _inputs(self) -> Iterator[tuple[KnownTest, bytes]]:
        """Each with the test whose arguments it takes."""
        bench, tests = self._bench, self._scene.tests
        if bench.generators:
            allowance, seeds = replace(TOOL_ALLOWANCE, time_ms=GENERATING_MS), range(1, 2 * MOST_INPUTS + 1)
            for seed, generator, size in zip(seeds, itertools.cycle(bench.generators), itertools.cycle(SIZES)):
                if self._scene.seconds_left < MOST_SECONDS / 2:
                    break
                # It may fail at a size that its author never asked for.
                if not (ran := bench.tool(generator).run([str(seed), str(size)], allowance=allowance)).failure:
                    yield tests[-1], ran.stdout
            return
        changer = Changer(random.Random(0), [0, 1, 2])
        for test in itertools.cycle(test for test in tests if size_of(test.case) <= MOST_BYTES):
            given = test.case.input
            yield test, changer.changed(given.read_bytes() if isinstance(given, Path) else given)
