"""Share a time budget between running mutants on the tests and looking for new tests."""

import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing
from typing import cast

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from authoring.snapshot import Snapshot
from authoring.strength.answering import Answering
from authoring.strength.findings import CannotRun, Fate, Findings
from authoring.strength.inputs import NOTE_CHARS, Inputs
from authoring.strength.mutants import mutants_of
from authoring.strength.search import Search
from authoring.strength.triage import Triage
from authoring.turns import Steps
from judge.engine.code import ProblemFault, Sandboxes
from judge.engine.edits.edit import NotEditable
from judge.engine.edits.variants import open_variants
from judge.workbench import Offers, open_workbench, runnable

CHECKING = gettext_noop("Running the reference")
TRYING = gettext_noop("Running mutants on the tests")
SETTLING = gettext_noop("Giving slow mutants the full time limit")
SEARCHING = gettext_noop("Looking for missing tests")
# Each stage may go on until this share of the budget is spent. What one leaves over goes to those after it.
SCHEDULE = [(TRYING, 0.25), (SEARCHING, 0.35), (TRYING, 0.7), (SETTLING, 0.85), (SEARCHING, 1)]
LEFT_OVER = [(TRYING, 1), (SETTLING, 1)]


def measure(findings: Findings, snapshot: Snapshot, seconds: float, sandboxes: Sandboxes, offers: Offers) -> Steps:
    """Fill in the findings, going on from where they stand. Raises CannotRun."""
    started = time.monotonic() - findings.spent_seconds
    code = runnable(next(it for it in snapshot.programs if it.pk == findings.program_id), offers)

    def until(share: float, stage: str, steps: Callable[[], Iterator[None]]) -> Steps:
        if findings.spent_seconds < share * seconds:
            with closing(cast(Steps, steps())) as running:
                for _step in running:
                    findings.spent_seconds = time.monotonic() - started
                    yield _(stage)
                    if findings.spent_seconds >= share * seconds:
                        return

    try:
        edits = mutants_of(code)
        findings.fates = findings.fates or [Fate.UNTRIED] * len(edits)
        with ExitStack() as stack:
            bench = stack.enter_context(open_workbench(sandboxes, snapshot.problem, snapshot.programs, offers))
            variants = stack.enter_context(open_variants(sandboxes, code, bench.rules, bench.referee, edits))
            triage = Triage(findings, snapshot, bench.rules, code, edits, variants)
            inputs = Inputs(findings, snapshot, bench)
            answering = Answering(findings, snapshot, bench, code, variants, stack)
            search = Search(findings, snapshot, sandboxes, edits, variants, inputs, answering)

            def searching() -> Iterator[None]:
                try:
                    yield from search.steps()
                except ProblemFault as fault:  # the survivors are still worth showing
                    findings.notes["search"] = _("The search for new tests stopped. {fault}").format(fault=fault)[
                        :NOTE_CHARS
                    ]

            yield from until(1, CHECKING, triage.check_reference)
            if len(findings.marks) < len(snapshot.tests):
                raise CannotRun(_("The time ran out before the reference had been run on all tests. Allow more time."))
            stages = {TRYING: triage.try_untried, SETTLING: triage.settle_slow, SEARCHING: searching}
            for stage, share in SCHEDULE + LEFT_OVER:
                yield from until(share, stage, stages[stage])
    except NotEditable as reason:
        raise CannotRun(_("“{name}” cannot be mutated. {reason}").format(name=code.name, reason=reason)) from None
    except ProblemFault as fault:
        raise CannotRun(_("The problem's own code failed. {fault}").format(fault=fault)) from None
