"""Set the scene for a judged program."""

import contextlib
import time
from collections.abc import Iterator
from dataclasses import replace

from aiassist.evidence.scene import KnownTest, Scene
from judge.engine.code import Code, Sandboxes
from judge.engine.verdicts import Verdict
from judge.models import Graded
from judge.reports import Report
from judge.rulebook import item_of, prefetch_tests
from judge.workbench import Offers, open_workbench


@contextlib.contextmanager
def open_scene(
    sandboxes: Sandboxes, job: Graded, report: Report, seconds: float, offers: Offers | None = None
) -> Iterator[Scene]:
    """The job must have been judged on the problem's present version. The report is its reader's."""
    problem, judged = job.problem, {test.number: test for test in report.tests}
    with open_workbench(sandboxes, problem, list(problem.programs.all()), offers) as bench:
        allowances = {group.name: bench.rules.allowance_for(job.language, group.name) for group in bench.rules.groups}
        tests, rows = [], list(problem.tests.all())
        prefetch_tests(rows)
        for number, test in enumerate(rows, 1):
            case, seen = replace(item_of(test).case, allowance=allowances.get(test.group)), judged.get(number)
            visible = test.is_sample or bool(seen and seen.visible)
            tests.append(KnownTest(case, visible, Verdict(seen.verdict) if seen else None, test.validator_args))
        code = Code(job.language, job.source)
        yield Scene(sandboxes, bench, code, Verdict(job.verdict), tests, time.monotonic() + seconds)
