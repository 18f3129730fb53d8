"""Counterexamples and slowness for the failing solutions in problem packages; by default, the starter problems.

.venv/bin/python -m benchmarks.counterexamples [PATH...]
.venv/bin/python -m benchmarks.counterexamples --unvalidated [PATH...]    how many changed samples are valid, of those
                                                                          that would be tried with no validator
"""

import argparse
import itertools
import statistics
import time
from collections.abc import Iterator
from pathlib import Path

from benchmarks.scenes import judged_scene, scratch_station
from judge.engine.code import Code, ProblemFault, Sandboxes
from judge.engine.verdicts import Verdict

STARTER = Path(__file__).parents[1] / "problems/starter"
SECONDS = 2.5  # about what either experiment gets by default
CHANGES = 40


def problems_in(paths: list[Path]) -> Iterator[tuple]:
    from problems.models import Problem
    from problems.packages.finding import find_packages
    from problems.packages.schema import Report
    from problems.saving import prepare

    for found in (found for path in paths for found in find_packages(path)):
        with (report := Report()).collecting():
            rows = prepare(found.read(report), found.name, report)
        if not report.errors:
            yield found.name, Problem(**rows.fields), rows.tests, rows.programs


def explain(sandboxes: Sandboxes, paths: list[Path]) -> None:
    from aiassist.evidence.counterexample import find_counterexample
    from aiassist.evidence.slowness import explain_slowness
    from judge.rulebook import code_of

    seconds, found = [], 0
    for name, problem, tests, programs in problems_in(paths):
        for program in (it for it in programs if it.role == "solution" and "AC" not in it.expected_verdict):
            with judged_scene(sandboxes, problem, tests, programs, code_of(program), SECONDS) as scene:
                is_slow, start = scene.verdict == Verdict.TLE, time.monotonic()
                finding = explain_slowness(scene) if is_slow else find_counterexample(scene)
                took = time.monotonic() - start
            print(f"{name} {program}: {scene.verdict}, {took:.2f} s\n    {finding}", flush=True)
            if scene.verdict in (Verdict.WA, Verdict.RE):
                seconds.append(took)
                found += bool(finding)
    print(
        f"A counterexample for {found} of {len(seconds)} with WA or RE, in a median {statistics.median(seconds):.2f} s."
    )


def validity(sandboxes: Sandboxes, paths: list[Path]) -> None:
    from aiassist.evidence.counterexample.samples import Samples
    from aiassist.evidence.counterexample.sources import new_inputs

    valid = tried = 0
    for name, problem, tests, programs in problems_in(paths):
        validators, samples = [it for it in programs if it.role == "validator"], [it for it in tests if it.is_sample]
        if not validators or not samples or problem.comparison == "interactor":
            continue
        with judged_scene(sandboxes, problem, samples, programs, Code("python", "("), 60) as scene:
            bench, args = scene.bench, samples[0].validator_args
            judges, bench.validators, bench.generators = bench.validators, [], []
            changed = [it for it, _ in itertools.islice(new_inputs(scene, Samples(scene)), CHANGES)]
            bench.validators = judges
            try:
                if bench.objection(scene.tests[0].case.input, args):
                    continue
                count = sum(not bench.objection(given, args) for given in changed)
            except ProblemFault:
                continue
        print(f"{name}: {count} of {len(changed)}", flush=True)
        valid, tried = valid + count, tried + len(changed)
    print(f"{valid:,} of {tried:,} are valid: {valid / max(tried, 1):.0%}.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("paths", nargs="*", type=Path, default=sorted(STARTER.iterdir()))
    parser.add_argument("--unvalidated", action="store_true")
    options = parser.parse_args()
    with scratch_station() as station:
        (validity if options.unvalidated else explain)(station, options.paths)
