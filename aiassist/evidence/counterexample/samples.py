"""The tests that a counterexample may come from, and those that it must not be."""

import re
from pathlib import Path

from django.utils.functional import cached_property

from aiassist.evidence.counterexample import arguments
from aiassist.evidence.counterexample.likeness import Likeness
from aiassist.evidence.scene import KnownTest, Scene
from judge.engine.verdicts import Verdict
from problems.packages.signature import parse_signature

LARGEST_START_BYTES = 4096
MOST_PADDING = 4  # times as long as it would be without spare white space
MOST_SAMPLES = 20
PIECE = re.compile(rb"[\w.+-]+|\S")


class Samples:
    def __init__(self, scene: Scene) -> None:
        self._tests = scene.tests
        self.signature = parse_signature(text) if (text := scene.bench.rules.signature) else None
        visible = [(test, given) for test in scene.tests if test.visible and (given := small_input(test)) is not None]
        visible = sorted(visible[:MOST_SAMPLES], key=lambda pair: len(pair[1]))
        self.inputs = [given for _, given in visible]
        self.failed = [test for test, _ in visible if test.verdict not in (None, Verdict.AC)]

    @cached_property
    def likeness(self) -> Likeness:
        return Likeness(self.inputs, self.signature)

    def is_hidden(self, given: bytes) -> bool:
        """Whether a hidden test says the same, however it is spaced."""
        return self._gist(given) in self._hidden

    @cached_property
    def _hidden(self) -> set[bytes]:
        inputs = (small_input(test, MOST_PADDING * LARGEST_START_BYTES) for test in self._tests if not test.visible)
        return {self._gist(given) for given in inputs if given is not None}

    def _gist(self, given: bytes) -> bytes:
        if self.signature and (values := arguments.read(given, self.signature)) is not None:
            return arguments.written(values)
        return b" ".join(PIECE.findall(given))


def small_input(test: KnownTest, most_bytes: int = LARGEST_START_BYTES) -> bytes | None:
    given = test.case.input
    if isinstance(given, Path):
        return given.read_bytes() if given.stat().st_size <= most_bytes else None
    return given if len(given) <= most_bytes else None
