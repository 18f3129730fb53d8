"""The model's part of a draft: it writes, the judge runs, and what failed is written again.

All of the state is in rows, so a worker that takes the job over goes on where the last one stopped.
"""

import functools
import time
from collections.abc import Callable
from typing import Any

from django.core.exceptions import ObjectDoesNotExist
from django.utils.translation import gettext as _

from aiassist import prompting
from aiassist.draft_requests import Requests
from aiassist.edge_inputs import read_inputs
from aiassist.extraction import extract_program, same_program
from aiassist.llm.client import ask, asking_step
from aiassist.llm.errors import ModelFailed
from aiassist.llm.replies import Reply
from aiassist.steps import FAILED, Step
from aiassist.tracing import Span
from aiassist.wording import run_together
from authoring.drafting.sheet import MOST_TRIES, SOLUTIONS, Proposal, Sheet
from authoring.models import CrossCheck, Draft
from judge.queue import events
from judge.queue.job import Priority
from judge.queue.lease import Lease, LeaseLost
from judge.queue.queues import JUDGE, Kind
from problems.packages.signature import parse_signature

PROGRAM_TOKENS = 1500
INPUTS_TOKENS = 700
JUDGE_SILENCE_SECONDS = 600
PROGRESS_SECONDS = 1


def work(lease: Lease[Draft]) -> None:
    job, writer = lease.job, _Writer(lease)
    while True:
        if not (check := CrossCheck.objects.filter(draft=job).first()):
            writer.write()
            if failure := writer.failure():
                return lease.finish(stage=_("Failed"), error=failure)
            check = CrossCheck.objects.create(draft=job, user=job.user, priority=Priority.BACKGROUND, sheet=job.sheet)
            JUDGE.wake()
        span = Span(job, _("Running the programs"))
        error = _wait_for(check, lease)
        span.end(_(FAILED) if error else "", error)
        writer.sheet = Sheet.model_validate(job.sheet if error else check.sheet)
        writer.save(job.stage)
        check.delete()
        if error or not writer.sheet.wants_writing:
            return lease.finish(stage=_("Failed") if error else _("Done"), error=error)


def give_up(lease: Lease[Draft]) -> None:
    lease.finish(stage=_("Failed"), error=_("This could not be finished, through a fault of the site. Draft again."))


class _Writer:
    """Each part has a request of its own, which shows no other part."""

    def __init__(self, lease: Lease[Draft]) -> None:
        self._lease, self._problem = lease, lease.job.problem
        self.sheet = Sheet.model_validate(lease.job.sheet)
        self._requests, self._last_failure = Requests(lease), ""

    def write(self) -> None:
        sheet = self.sheet
        for _try in range(MOST_TRIES):
            programs = {part: self._program_step(it) for part, it in sheet.programs.items() if it.wants_writing}
            edges = [self._edges_step()] if not sheet.edges and sheet.edge_tries < MOST_TRIES else []
            results = self._requests.send([*programs.values(), *edges])
            for part, step in programs.items():
                sheet.programs[part] = self._rewritten(sheet.programs[part], self._usable(results[step]))
            for step in edges:
                sheet.edges, sheet.edge_tries = self._usable(results[step]) or [], sheet.edge_tries + 1
                sheet.edges_fault = "" if sheet.edges else self._last_failure
            self.save(self._lease.job.stage)
        first, second = (sheet.programs[part] for part in SOLUTIONS)
        sheet.twins = same_program(first.source, second.source, first.language)
        self.save(_("Waiting for the judge"))

    def failure(self) -> str:
        if self.sheet.edges or any(proposal.source for proposal in self.sheet.programs.values()):
            return ""
        return run_together(_("The model wrote nothing that can be used."), self._last_failure)

    def save(self, stage: str) -> None:
        self._lease.save(stage=stage, sheet=self.sheet.model_dump(mode="json"))

    def _edges_step(self) -> Step:
        read = functools.partial(read_inputs, json_lines=bool(self._problem.signature))
        name = _("Thinking of edge cases again") if self.sheet.edge_tries else _("Thinking of edge cases")
        return self._step(name, "edges", self._lease.job.language, read, INPUTS_TOKENS)

    def _program_step(self, earlier: Proposal) -> Step:
        """The model hears how its last program failed, but does not see it: it would tend to repeat it."""
        signature = self._problem.signature if earlier.part in SOLUTIONS else ""
        function = parse_signature(signature).name if signature else ""
        read = functools.partial(extract_program, language=earlier.language, function=function)
        name = (_("Writing the {part} again") if earlier.tries else _("Writing the {part}")).format(part=earlier.title)
        return self._step(name, earlier.part, earlier.language, read, PROGRAM_TOKENS, feedback=earlier.feedback)

    def _step(
        self, name: str, part: str, language: str, read: Callable[[Reply], Any], tokens: int, **facts: Any
    ) -> Step:
        messages = prompting.messages_for(f"draft/{part}", self._problem, language, **facts)
        return asking_step(name, functools.partial(ask, self._lease.job.user, messages, read, tokens))

    def _usable(self, result: Any) -> Any:
        if isinstance(result, ModelFailed):
            self._last_failure = str(result)
            return None
        return result

    def _rewritten(self, earlier: Proposal, source: str | None) -> Proposal:
        if source and source != earlier.source:
            return Proposal(part=earlier.part, language=earlier.language, source=source, tries=earlier.tries + 1)
        fault = earlier.fault if earlier.source else self._last_failure
        return earlier.model_copy(update={"tries": earlier.tries + 1, "fault": fault})


def _wait_for(check: CrossCheck, lease: Lease[Draft]) -> str:
    """Why it was not finished, or an empty string."""
    seen, deadline = None, 0.0
    try:
        while not events.wait_until_done(check, PROGRESS_SECONDS):
            if seen != (seen := (check.attempt, check.sheet)):
                deadline = time.monotonic() + JUDGE_SILENCE_SECONDS
            if check.stage != lease.job.stage:
                lease.save(stage=check.stage)
            if time.monotonic() > deadline:
                return _("The judge was busy or away for too long. Draft again.")
    except ObjectDoesNotExist:  # it went with its draft
        raise LeaseLost(lease.job.key) from None
    return check.error


KIND = Kind(Draft, work, give_up, related=("user", "problem"))
