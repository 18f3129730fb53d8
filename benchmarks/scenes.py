"""Judge programs, and set the scene for experiments on them, with no site and no database."""

import contextlib
import os
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

import django

if TYPE_CHECKING:
    from aiassist.evidence.scene import Scene
    from judge.engine.code import Code, Sandboxes
    from problems.models import Problem, Program, Test


@contextlib.contextmanager
def scratch_station() -> Iterator["Sandboxes"]:
    """A judge worker's sandboxes, with a data folder that is thrown away. Django can be used only from here on."""
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(OJ_DATA_DIR=folder, DJANGO_SETTINGS_MODULE="ojsite.settings")
        django.setup()
        from judge.station import STATION

        STATION.connect()
        try:
            if STATION.trouble:
                sys.exit(STATION.trouble)
            yield STATION
        finally:
            STATION.disconnect()


@contextlib.contextmanager
def judged_scene(
    sandboxes: "Sandboxes",
    problem: "Problem",
    tests: Sequence["Test"],
    programs: Sequence["Program"],
    code: "Code",
    seconds: float,
) -> Iterator["Scene"]:
    """The rows need not be saved. The student sees the samples alone."""
    from aiassist.evidence.scene import KnownTest, Scene
    from judge.engine.marking import marking, with_group_limits
    from judge.engine.verdicts import Verdict
    from judge.rulebook import item_of
    from judge.workbench import open_workbench

    with open_workbench(sandboxes, problem, programs, lambda language: True) as bench:
        items = with_group_limits([item_of(test) for test in tests], bench.rules, code.language)
        with marking(sandboxes, code, bench.rules, bench.referee, items) as marked:
            verdicts = {index: outcome.verdict for index, outcome in marked.outcomes} if marked.compiled else {}
        known = [
            KnownTest(item.case, test.is_sample, verdicts.get(index), test.validator_args)
            for index, (item, test) in enumerate(zip(items, tests, strict=True))
        ]
        verdict = next((it for it in verdicts.values() if it != Verdict.AC), Verdict.AC if verdicts else Verdict.CE)
        yield Scene(sandboxes, bench, code, verdict, known, time.monotonic() + seconds)
