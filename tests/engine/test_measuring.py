"""Time and memory are the program's own."""

import dataclasses

import pytest

from judge.engine.cases import Case
from judge.engine.plan import Allowance, Plan

# Takes the memory and the time that its input asks for, then reads the rest.
SPENDER = r"""
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
int main(void) {
    static char block[4096];
    long mb, ms;
    scanf("%ld %ld", &mb, &ms);
    volatile char *memory = malloc(mb << 20);
    for (long i = 0; i < mb << 20; i += 4096) memory[i] = 1;
    while (clock() < ms * (CLOCKS_PER_SEC / 1000)) {}
    while (fread(block, 1, sizeof block, stdin)) {}
    puts("done");
}
"""
LARGE_INPUT = b"0 0\n" + b"123456789\n" * 3_000_000


def test_a_small_program_stays_small_beside_large_inputs_and_tests(grade):
    cases = [Case(b"0 0"), Case(LARGE_INPUT), Case(b"24 300"), Case(b"0 0")]
    _, (first, reader, spender, last) = grade("c", SPENDER, cases, mb=28)
    assert {outcome.verdict for outcome in (first, reader, spender, last)} == {"AC"}
    assert all(500 < outcome.memory_kb < 3000 for outcome in (first, reader, last))
    assert 23 * 1024 < spender.memory_kb < 27 * 1024
    assert spender.time_ms >= 300
    assert last.time_ms < 150


@pytest.mark.parametrize("language", ["python", "pypy"])
def test_a_forked_program_is_not_charged_for_other_tests(grade, language):
    source = "print('x' * (int(input().split()[0]) << 20))"
    _, (first, *others) = grade(language, source, [Case(b"0"), Case(LARGE_INPUT), Case(b"7"), Case(b"0")])
    assert others[-1].memory_kb < first.memory_kb + 5000


def test_a_test_over_a_limit_does_not_spoil_the_next(grade):
    _, outcomes = grade("c", SPENDER, [Case(b"64 0"), Case(b"0 0"), Case(b"0 9999"), Case(b"0 0")], seconds=0.3, mb=16)
    assert [outcome.verdict for outcome in outcomes] == ["MLE", "AC", "TLE", "AC"]


class TestACloseCall:
    """Each try is a new process, so a program knows by its number whether an earlier one ran."""

    SOURCE = """
import os, time
slow_ms, last_slow_pid = map(int, input().split())
while os.getpid() <= last_slow_pid and time.process_time() < slow_ms / 1000:
    pass
print(os.getpid())
"""

    @pytest.fixture
    def run(self, pool, offered):
        plan = Plan(offered("python"), self.SOURCE, Allowance(100, 64, 1024))

        def step(slow_ms, last_slow_pid):
            command = plan.run_step(b"%d %d" % (slow_ms, last_slow_pid))
            # A wide margin, so that the test does not itself depend on a quiet machine.
            return dataclasses.replace(command, limits=dataclasses.replace(command.limits, close_call_ms=300))

        def run(slow_ms, slow_tries):
            with pool.box() as box:
                *_, before = [run.stdout.read() for run in box.execute([*plan.build_steps(), step(0, 0)])]
                steps = [step(slow_ms, int(before) + slow_tries)]
                [(cpu_us, printed)] = [(run.cpu_us, run.stdout.read()) for run in box.execute(steps)]
            return cpu_us > 100_000, [int(pid) - int(before) for pid in printed.split()]

        return run

    def test_is_run_again_and_only_the_last_output_counts(self, run):
        assert run(slow_ms=120, slow_tries=1) == (False, [2])

    def test_fails_after_three_tries(self, run):
        assert run(slow_ms=120, slow_tries=9) == (True, [3])

    def test_does_not_include_a_clear_miss(self, run):
        assert run(slow_ms=5000, slow_tries=1) == (True, [])
