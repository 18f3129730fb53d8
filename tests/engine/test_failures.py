import dataclasses
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.engine.failures import exception_name, failure_of_build, failure_of_run
from judge.engine.languages import LANGUAGES
from sandbox.steps import Limits, Measurement, SandboxError

LIMITS = Limits(cpu_ms=1000, wall_ms=3000, memory_kb=65536, output_bytes=1 << 20)
AT_THE_LIMITS = Measurement(
    exit_code=0,
    cpu_us=1_000_000,
    wall_us=1_000_000,
    peak_kb=65536,
    image_kb=0,
    stopped_for="",
    stdout=io.BytesIO(),
    output_bytes=2,
    stderr=b"",
)
# In order of precedence.
FAULTS = [
    ("MLE", {"peak_kb": 65537}),
    ("OLE", {"stopped_for": "output"}),
    ("TLE", {"cpu_us": 1_000_001}),
    ("RE", {"exit_code": 1}),
]


def failure(language="python", stderr="", answer_bytes=2, **measured):
    run = dataclasses.replace(AT_THE_LIMITS, **measured)
    return failure_of_run(run, LIMITS, LANGUAGES[language], stderr, answer_bytes) or ("", "")


def build_failure(message="", **measured):
    return failure_of_build(dataclasses.replace(AT_THE_LIMITS, **measured), LIMITS, message)


@given(st.sets(st.integers(0, len(FAULTS) - 1)))
def test_the_first_limit_in_order_of_precedence_decides(chosen):
    measured = {name: value for index in chosen for name, value in FAULTS[index][1].items()}
    assert failure(**measured)[0] == (FAULTS[min(chosen)][0] if chosen else "")


@pytest.mark.parametrize(
    ("details", "verdict", "words"),
    [
        ({"stopped_for": "wall", "exit_code": -9}, "TLE", "wall-clock"),
        ({"stopped_for": "files", "exit_code": -9}, "OLE", "files"),
        ({"cpu_us": 2_000_000, "output_bytes": 500_000}, "OLE", "far more"),
        ({"stopped_for": "wall", "output_bytes": 500_000}, "OLE", "far more"),
        ({"cpu_us": 2_000_000, "output_bytes": 500_000, "answer_bytes": 400_000}, "TLE", "CPU"),
        ({"cpu_us": 2_000_000, "output_bytes": 500_000, "answer_bytes": None}, "TLE", "CPU"),
        ({"exit_code": -11}, "RE", "SIGSEGV"),
        ({"exit_code": -11, "image_kb": 1 << 30}, "MLE", "static data"),
        ({"exit_code": -6, "image_kb": 1 << 20}, "RE", "SIGABRT"),
        ({"exit_code": -40}, "RE", "signal 40"),
        ({"exit_code": 1, "stderr": "MemoryError\n"}, "MLE", "asked for"),
        ({"stderr": "Exception in thread Thread-1:\nMemoryError\n"}, "MLE", "asked for"),
        ({"stderr": "Exception in thread Thread-1:\nKeyError: 1\n"}, "", ""),
        ({"stderr": "MemoryError\n"}, "", ""),
        ({"exit_code": 1, "stderr": "    except MemoryError:\nKeyError: 1\n"}, "RE", "exit code 1"),
        ({"exit_code": 1, "language": "java", "stderr": "java.lang.OutOfMemoryError: unable to create"}, "RE", ""),
    ],
)
def test_a_failure_names_its_cause(details, verdict, words):
    found, note = failure(**details)
    assert found == verdict
    assert words in note


def test_a_build_fails_by_its_exit_code_or_names_the_limit():
    assert build_failure("warning: unused") is None
    assert build_failure("error", exit_code=1) == ""
    assert "64 MiB" in build_failure(exit_code=-9, stopped_for="memory")
    assert "seconds" in build_failure(exit_code=-9, stopped_for="cpu")


def test_a_compiler_that_cannot_start_is_our_fault():
    with pytest.raises(SandboxError, match="no such file"):
        build_failure("no such file", exit_code=127)


def test_the_last_exception_of_a_chain_is_named():
    assert exception_name(LANGUAGES["python"], "KeyError: 1\n\nDuring handling\n\nValueError: x\n") == "ValueError"


@given(st.from_regex(r"Secret[0-9]{1,9}Error", fullmatch=True))
def test_an_exception_of_the_programs_own_is_never_named(name):
    stderr = f"{name}: x\ninstance of 'std::{name}'\nException in thread \"main\" java.lang.{name}\npanic: {name}"
    assert {exception_name(language, stderr) for language in LANGUAGES.values()} == {""}
