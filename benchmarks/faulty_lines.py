"""How many of HumanEvalFix's buggy Python programs get a proved line, how many of those lines are right, and how soon.

.venv/bin/python -m benchmarks.faulty_lines python.jsonl [--seconds 4] [--slice 1::2] [--verbose]
OJ_SANDBOX chooses the sandbox.
"""

import argparse
import contextlib
import difflib
import io
import json
import statistics
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from benchmarks.scenes import judged_scene, scratch_station
from judge.engine.code import Code, Sandboxes

if TYPE_CHECKING:
    from problems.models import Problem

PAUSE_SECONDS = 0.1  # for used sandboxes to be replaced, as they are between students


class Row(NamedTuple):
    number: int
    proved: bool
    on_a_changed_line: bool
    seconds: float


def changed_lines(buggy: str, fixed: str) -> set[int]:
    """Where the fix only adds lines, the two on either side of them."""
    before, after = ([line.rstrip() for line in text.splitlines()] for text in (buggy, fixed))
    changed: set[int] = set()
    for tag, start, end, *_ in difflib.SequenceMatcher(None, before, after, autojunk=False).get_opcodes():
        changed |= set() if tag == "equal" else set(range(start + 1, end + 1)) or {start, start + 1}
    return changed


def imported(tasks: list[str]) -> Iterator["Problem | None"]:
    """None for a task that the import refuses."""
    from django.conf import settings
    from django.core.management import CommandError, call_command

    from problems.models import Problem

    call_command("migrate", verbosity=0)
    (path := settings.OJ_DATA_DIR / "tasks.jsonl").write_text("\n".join(tasks))
    with contextlib.suppress(CommandError):
        call_command("import_problems", path, stdout=io.StringIO())
    return (Problem.objects.filter(slug=json.loads(line)["task_id"].replace("/", "-")).first() for line in tasks)


def measure(sandboxes: Sandboxes, tasks: dict[int, str], seconds: float, verbose: bool) -> Iterator[Row]:
    """Each program is judged first, as a submission is. That is not timed."""
    from aiassist.evidence.faulty_line import prove_line

    for (number, line), problem in zip(tasks.items(), imported(list(tasks.values())), strict=True):
        if not problem:
            yield Row(number, False, False, seconds)
            continue
        task = json.loads(line)
        buggy, fixed = (task["prompt"] + task[it] for it in ("buggy_solution", "canonical_solution"))
        tests, programs = list(problem.tests.all()), list(problem.programs.all())
        with judged_scene(sandboxes, problem, tests, programs, Code("python", buggy), seconds) as scene:
            time.sleep(PAUSE_SECONDS)
            start = time.monotonic()
            proof = prove_line(replace(scene, deadline=start + seconds))
            took = time.monotonic() - start
        yield (row := Row(number, bool(proof), bool(proof and proof.clue.line in changed_lines(buggy, fixed)), took))
        if verbose:
            difference = difflib.ndiff(buggy.splitlines(), (proof.mended_source if proof else buggy).splitlines())
            print(*row[:3], f"{took:.2f}", *(" ".join(it.split()) for it in difference if it[0] in "+-"), flush=True)


def summary(name: str, rows: list[Row]) -> str:
    proved = [row for row in rows if row.proved]
    right = sum(row.on_a_changed_line for row in proved)
    medians = (statistics.median([row.seconds for row in some] or [0]) for some in (proved, rows))
    cells = [
        f"{len(proved)} of {len(rows)} ({len(proved) / len(rows):.0%})",
        f"{right} ({right / (len(proved) or 1):.0%})",
    ]
    return f"| {' | '.join([name, *cells, *(f'{it:.2f} s' for it in medians)])} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("path", type=Path)
    parser.add_argument("--seconds", type=float, default=4, help="the budget for each program")
    parser.add_argument("--slice", default=":", help="which programs, as in Python")
    parser.add_argument("--verbose", action="store_true", help="print each edit")
    options = parser.parse_args()
    chosen = slice(*(int(part) if part else None for part in options.slice.split(":")))
    tasks = dict(list(enumerate(options.path.read_text().splitlines()))[chosen])
    with scratch_station() as sandboxes:
        rows = list(measure(sandboxes, tasks, options.seconds, options.verbose))
    print("| Programs | Proved | On a line that the fix changes | Median when proved | Median of all |")
    print("|---|--:|--:|--:|--:|")
    parts = {
        "even": [it for it in rows if it.number % 2 == 0],
        "odd": [it for it in rows if it.number % 2],
        "all": rows,
    }
    print(*(summary(name, part) for name, part in parts.items() if part), sep="\n")


if __name__ == "__main__":
    main()
