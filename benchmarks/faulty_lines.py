"""How many of HumanEvalFix's buggy Python programs get a proved line, how many of those lines are right, and how soon.

.venv/bin/python -m benchmarks.faulty_lines python.jsonl [--seconds 4] [--slice 1::2] [--data FOLDER] [--verbose]
OJ_SANDBOX chooses the sandbox. With --data, the imported problems are kept for the next run.
"""

import argparse
import difflib
import json
import os
import statistics
import tempfile
import time
from contextlib import closing
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import django

if TYPE_CHECKING:
    from aiassist.evidence.findings import Proof
    from judge.engine.code import Code, Sandboxes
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


def attempt(sandboxes: "Sandboxes", problem: "Problem", code: "Code", seconds: float) -> tuple["Proof | None", float]:
    """The program is judged first, as a submission is. That is not timed."""
    from aiassist.evidence.faulty_line import prove_line
    from aiassist.evidence.scene import KnownTest, Scene
    from judge.engine.marking import marking
    from judge.rulebook import item_of
    from judge.workbench import open_workbench

    tests = list(problem.tests.all())
    items = [item_of(test) for test in tests]
    with open_workbench(sandboxes, problem, list(problem.programs.all()), lambda _: True) as bench:
        with marking(sandboxes, code, bench.rules, bench.referee, items) as marked:
            verdicts = {index: outcome.verdict for index, outcome in marked.outcomes} if marked.compiled else {}
        known = [KnownTest(items[at].case, test.is_sample, verdicts.get(at)) for at, test in enumerate(tests)]
        time.sleep(PAUSE_SECONDS)
        start = time.monotonic()
        proof = prove_line(Scene(sandboxes, bench, code, marked.tally.verdict, known, start + seconds))
        return proof, time.monotonic() - start


def measure(tasks: dict[int, str], seconds: float, folder: Path, verbose: bool) -> list[Row]:
    from django.core.management import call_command
    from django.utils.text import slugify

    from authoring.importing.own_sandboxes import OwnSandboxes
    from judge.engine.code import Code
    from problems.models import Problem

    call_command("migrate", verbosity=0)
    slugs = {number: slugify(json.loads(line)["task_id"].replace("/", "-")) for number, line in tasks.items()}
    if new := [tasks[number] for number, slug in slugs.items() if not Problem.objects.filter(slug=slug).exists()]:
        (folder / "tasks.jsonl").write_text("\n".join(new))
        with open(os.devnull, "w") as nowhere:
            call_command("import_problems", folder / "tasks.jsonl", stdout=nowhere)
    rows = []
    with closing(OwnSandboxes()) as sandboxes:
        for number, line in tasks.items():
            task = json.loads(line)
            buggy, fixed = (task["prompt"] + task[it] for it in ("buggy_solution", "canonical_solution"))
            proof, took = attempt(sandboxes, Problem.objects.get(slug=slugs[number]), Code("python", buggy), seconds)
            rows.append(Row(number, bool(proof), bool(proof and proof.clue.line in changed_lines(buggy, fixed)), took))
            if verbose:
                difference = difflib.ndiff(buggy.splitlines(), (proof.mended_source if proof else buggy).splitlines())
                print(
                    *rows[-1][:3],
                    f"{took:.2f}",
                    *(" ".join(it.split()) for it in difference if it[0] in "+-"),
                    flush=True,
                )
    return rows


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
    parser.add_argument("--data", type=Path)
    parser.add_argument("--verbose", action="store_true", help="print each edit")
    options = parser.parse_args()
    chosen = slice(*(int(part) if part else None for part in options.slice.split(":")))
    tasks = dict(list(enumerate(options.path.read_text().splitlines()))[chosen])
    with tempfile.TemporaryDirectory() as folder:
        os.environ.update(OJ_DATA_DIR=str(options.data or folder), DJANGO_SETTINGS_MODULE="ojsite.settings")
        django.setup()
        rows = measure(tasks, options.seconds, Path(folder), options.verbose)
    print(
        "| Programs | Proved | On a line that the fix changes | Median when proved | Median of all |\n|---|--:|--:|--:|--:|"
    )
    parts = {
        "even": [it for it in rows if it.number % 2 == 0],
        "odd": [it for it in rows if it.number % 2],
        "all": rows,
    }
    print(*(summary(name, part) for name, part in parts.items() if part), sep="\n")


if __name__ == "__main__":
    main()
