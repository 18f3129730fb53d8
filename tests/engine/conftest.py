import functools

import pytest

from judge.engine.grade import Grading
from judge.engine.languages import LANGUAGES
from judge.engine.plan import Allowance, Plan
from judge.engine.self_test import fault_of
from tests.conftest import require

NEEDED_LOCALLY = {"python", "c", "cpp", "java"}


@pytest.fixture(scope="session")
def offered(backend, pool):
    """Get a language by its id. The image must have all of them; a host may lack some."""
    fault = functools.cache(lambda id: fault_of(LANGUAGES[id], pool))

    def get(id):
        if backend.name == "local" and fault(id):
            require(id not in NEEDED_LOCALLY, f"A working {id} ({fault(id)})")
            pytest.skip(f"This host has no working {id}")
        return LANGUAGES[id]

    return get


@pytest.fixture
def grade(pool, offered):
    """Returns the compiler's message and the outcomes, of which a program that did not compile has none."""

    def run(language, source, cases, seconds=10, mb=256):
        language, allowance = offered(language), Allowance(int(seconds * 1000), mb, 8 << 20)
        with pool.box() as box:
            grading = Grading(box, Plan(language, source, allowance), cases)
            return grading.message, list(grading) if grading.compiled else []

    return run
