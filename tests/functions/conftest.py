import contextlib
import json
import os

import pytest

from judge.engine.cases import Case
from judge.engine.code import Code
from judge.engine.compare import Rule
from judge.engine.marking import grading
from judge.engine.plan import Allowance
from judge.engine.referees import open_referee
from judge.engine.rules import Rules
from sandbox.docker_backend import DockerBackend
from sandbox.pool import Pool
from tests.conftest import PoolSandboxes, prepared


@pytest.fixture(scope="session")
def image_sandboxes():
    """Docker alone, as its image has every language."""
    with contextlib.closing(Pool(prepared(DockerBackend(site=f"functions-{os.getpid()}", owner="tests")), 2)) as pool:
        yield PoolSandboxes(pool)


@pytest.fixture
def attempt(image_sandboxes, tmp_path):
    """Returns the compiler's message, and the outcome of each call. A call is its arguments, then its answer."""

    def run(language, source, *calls, mode="tokens", **settings):
        rules, cases = Rules(Allowance(10_000, 256, 8 << 20), Rule(mode), **settings), []
        for number, (*arguments, answer) in enumerate(calls):
            (tmp_path / str(number)).write_text(json.dumps(answer))
            cases.append(Case("".join(f"{json.dumps(it)}\n" for it in arguments).encode(), tmp_path / str(number)))
        with (
            open_referee(image_sandboxes, rules) as referee,
            grading(image_sandboxes, Code(language, source), rules, referee, cases) as program,
        ):
            return program.message, list(program) if program.compiled else []

    return run
