import contextlib

import pytest

from benchmarks.scenes import judged_scene
from judge.engine.code import Code
from problems import store
from problems.models import Problem, Program, Test


@pytest.fixture
def scene_of(sandboxes):
    """Judge a program on a problem that is never saved. Each of `programs` is a role, a source and maybe a name."""
    with contextlib.ExitStack() as stack:

        def judge(source, samples, hidden, programs, language="python", **fields):
            tests = [
                Test(is_sample=is_sample, input_hash=store.put([given.encode()]), answer_hash=store.put([ans.encode()]))
                for is_sample, pairs in ((True, samples), (False, hidden))
                for given, ans in pairs
            ]
            rows = [
                Program(role=role, language="python", source=it, name="".join(name)) for role, it, *name in programs
            ]
            problem = Problem(**{"time_limit_ms": 100} | fields)
            return stack.enter_context(judged_scene(sandboxes, problem, tests, rows, Code(language, source), 30))

        yield judge
