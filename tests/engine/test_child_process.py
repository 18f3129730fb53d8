import json
import os
import signal
import sys

import pytest

from judge.engine.child_process import Bounds, PastLimits, call_in_child

BOUNDS = Bounds(cpu_s=5, wall_s=60, memory_bytes=256 << 20)


def test_arguments_and_the_result_cross_as_json():
    assert call_in_child(divmod, 7, 2, within=BOUNDS) == [3, 1]


@pytest.mark.parametrize(
    "call",
    [
        pytest.param((signal.raise_signal, signal.SIGKILL), id="killed"),
        pytest.param((json.loads, "[" * 200_000), id="stack"),
        pytest.param(
            (os.urandom, 1 << 30), id="memory", marks=pytest.mark.skipif(sys.platform != "linux", reason="AS")
        ),
    ],
)
def test_a_child_that_dies_or_runs_out_is_past_its_limits(call):
    with pytest.raises(PastLimits):
        call_in_child(*call, within=BOUNDS)


def test_a_fault_in_the_function_is_not_taken_for_a_limit():
    with pytest.raises(RuntimeError, match="ZeroDivisionError"):
        call_in_child(divmod, 7, 0, within=BOUNDS)
