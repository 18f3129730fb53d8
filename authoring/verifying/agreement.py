"""Check a reference against a brute force on generated inputs. The tests alone may all miss the same case."""

import tempfile
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path, PurePosixPath

from authoring.snapshot import Snapshot
from authoring.verifying.remarks import Remark
from judge.engine.cases import Case
from judge.engine.code import Code, ProblemFault, Sandboxes
from judge.engine.marking import Item, marking
from judge.engine.verdicts import Verdict
from judge.workbench import Offers, Workbench, open_workbench, runnable
from problems.models import Program

SEEDS_AND_SIZES = [(seed, seed % 10 + 1) for seed in range(20)]
REFERENCE, BRUTE_FORCE = "solution.py", "brute_force.py"


def remarks_on_agreement(snapshot: Snapshot, sandboxes: Sandboxes, offers: Offers) -> list[Remark]:
    """For a problem laid out as the starter problems are, whose generator takes a seed and a size."""
    named = {PurePosixPath(it.name).name: runnable(it, offers) for it in snapshot.in_role(Program.Role.SOLUTION)}
    if not (REFERENCE in named and BRUTE_FORCE in named and snapshot.in_role(Program.Role.GENERATOR)):
        return [Remark("error", f"It needs a generator, and solutions called {REFERENCE} and {BRUTE_FORCE}.")]
    try:
        with (
            open_workbench(sandboxes, snapshot.problem, snapshot.programs, offers) as bench,
            tempfile.TemporaryDirectory() as folder,
        ):
            items = list(_generated(bench, named[REFERENCE], Path(folder)))
            # The interactor knows the answer, and a brute force may need more questions than it allows.
            return _failures(bench, sandboxes, named[REFERENCE if bench.rules.interactor else BRUTE_FORCE], items)
    except ProblemFault as fault:
        return [Remark("error", "The reference could not be compared with the brute force.", str(fault))]


def _generated(bench: Workbench, reference: Code, folder: Path) -> Iterator[Item]:
    for seed, size in SEEDS_AND_SIZES:
        given = bench.generate(bench.generators[0], seed, size)
        if objection := bench.objection(given):
            raise ProblemFault(f"The input of seed {seed} and size {size} is invalid. {objection}")
        paths = folder / f"{seed}.in", folder / f"{seed}.ans"
        paths[0].write_bytes(given)
        paths[1].write_bytes(b"" if bench.rules.interactor else bench.answer(reference, given))
        yield Item(Case(*paths))


def _failures(bench: Workbench, sandboxes: Sandboxes, code: Code, items: list[Item]) -> list[Remark]:
    with marking(sandboxes, code, replace(bench.rules, groups=[]), bench.referee, items) as marks:
        if not marks.compiled:
            raise ProblemFault(f"“{code.name}” does not compile. {marks.message}")
        for index, outcome in marks.outcomes:
            if outcome.verdict != Verdict.AC:
                seed, size = SEEDS_AND_SIZES[index]
                where = f"the generated input of seed {seed} and size {size}"
                return [Remark("error", f"“{code.name}” gets {outcome.verdict} on {where}.", outcome.note)]
    return []
