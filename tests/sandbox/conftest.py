import tempfile
import textwrap
from pathlib import Path

import pytest

from judge.engine.cases import Case
from judge.engine.grade import Grading
from judge.engine.languages import LANGUAGES
from judge.engine.plan import Allowance, Plan


@pytest.fixture
def grade(pool):
    """Run a program, with no guard in front, on each input. Gives its outcomes, or the compiler's message."""

    def run(source, cases=(b"",), language="python", time_ms=5000, memory_mb=256):
        cases = [case if isinstance(case, Case) else Case(case) for case in cases]
        with pool.box() as box:
            allowance = Allowance(time_ms, memory_mb, 1 << 20)
            grading = Grading(box, Plan(LANGUAGES[language], textwrap.dedent(source), allowance), cases)
            return list(grading) if grading.compiled else grading.message

    return run


@pytest.fixture
def open_folder():
    """A folder of the host that every user may read and write, so that only the sandbox stands in the way."""
    with tempfile.TemporaryDirectory(dir="/var/tmp") as name:
        Path(name).chmod(0o777)
        yield Path(name)
