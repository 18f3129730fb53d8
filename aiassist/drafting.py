"""The model's part of a draft: it writes, the judge runs, and what failed is written again.

All of the state is in rows, so a worker that takes the job over goes on where the last one stopped.
"""

import functools
import time
from collections.abc import Callable
from typing import Any, TypeVar

from django.core.exceptions import ObjectDoesNotExist

from aiassist import prompting
from aiassist.edge_inputs import read_inputs
from aiassist.extraction import extract_program, same_program
from aiassist.llm.client import ask
from aiassist.llm.errors import BadReply, ModelFailed
from aiassist.llm.replies import Reply
from authoring.drafting.sheet import MOST_TRIES, SOLUTIONS, Proposal, Sheet
from authoring.models import CrossCheck, Draft
from judge.queue import events
from judge.queue.job import Priority
from judge.queue.lease import Lease, LeaseLost
from judge.queue.queues import JUDGE, Kind
from problems.packages.signature import parse_signature

PROGRAM_TOKENS = 1500
INPUTS_TOKENS = 700
MOST_SILENCES = 2  # requests in a row that the server does not answer
JUDGE_SILENCE_SECONDS = 600
PROGRESS_SECONDS = 1

T = TypeVar("T")


def work(lease: Lease[Draft]) -> None:
    job, writer = lease.job, _Writer(lease)
    while True:
        if not (check := CrossCheck.objects.filter(draft=job).first()):
            writer.write()
            if failure := writer.failure():
                return lease.finish(stage="Failed", error=failure)
            check = CrossCheck.objects.create(draft=job, user=job.user, priority=Priority.BACKGROUND, sheet=job.sheet)
            JUDGE.wake()
        error = _wait_for(check, lease)
        writer.sheet = Sheet.model_validate(job.sheet if error else check.sheet)
        writer.save(job.stage)
        check.delete()
        if error or not writer.sheet.wants_writing:
            return lease.finish(stage="Failed" if error else "Done", error=error)


def give_up(lease: Lease[Draft]) -> None:
    lease.finish(stage="Failed", error="This could not be finished, through a fault of the site. Draft again.")


class _Writer:
    """Each part has a request of its own, which shows no other part."""

    def __init__(self, lease: Lease[Draft]) -> None:
        self._lease, self._problem = lease, lease.job.problem
        self.sheet = Sheet.model_validate(lease.job.sheet)
        self._silences, self._last_failure = 0, ""

    def write(self) -> None:
        sheet = self.sheet
        # In rounds, so that a part on which the model stalls does not use up the patience for the others.
        for _ in range(MOST_TRIES):
            for part, proposal in sheet.programs.items():
                if proposal.wants_writing:
                    sheet.programs[part] = self._rewritten(proposal)
            if not sheet.edges and sheet.edge_tries < MOST_TRIES:
                self._write_edges()
        first, second = (sheet.programs[part] for part in SOLUTIONS)
        sheet.twins = same_program(first.source, second.source, first.language)
        self.save("Waiting for the judge")

    def failure(self) -> str:
        if self.sheet.edges or any(proposal.source for proposal in self.sheet.programs.values()):
            return ""
        return f"The model wrote nothing that can be used. {self._last_failure}".strip()

    def save(self, stage: str) -> None:
        self._lease.save(stage=stage, sheet=self.sheet.model_dump(mode="json"))

    def _write_edges(self) -> None:
        sheet, read = self.sheet, functools.partial(read_inputs, json_lines=bool(self._problem.signature))
        sheet.edges = self._ask("Thinking of edge cases", "edges", self._lease.job.language, read, INPUTS_TOKENS) or []
        sheet.edge_tries, sheet.edges_fault = sheet.edge_tries + 1, "" if sheet.edges else self._last_failure

    def _rewritten(self, earlier: Proposal) -> Proposal:
        """The model hears how its last program failed, but does not see it: it would tend to repeat it."""
        signature = self._problem.signature if earlier.part in SOLUTIONS else ""
        function = parse_signature(signature).name if signature else ""
        read = functools.partial(extract_program, language=earlier.language, function=function)
        stage = f"Writing the {earlier.title}{' again' if earlier.tries else ''}"
        source = self._ask(stage, earlier.part, earlier.language, read, PROGRAM_TOKENS, feedback=earlier.feedback)
        if source and source != earlier.source:
            return Proposal(part=earlier.part, language=earlier.language, source=source, tries=earlier.tries + 1)
        fault = earlier.fault if earlier.source else self._last_failure
        return earlier.model_copy(update={"tries": earlier.tries + 1, "fault": fault})

    def _ask(
        self, stage: str, part: str, language: str, read: Callable[[Reply], T], tokens: int, **facts: Any
    ) -> T | None:
        if self._silences >= MOST_SILENCES:
            return None
        self.save(stage)
        messages = prompting.messages_for(f"draft/{part}", self._problem, language, **facts)
        try:
            found = ask(self._lease.job.user, messages, read, tokens)
        except ModelFailed as failure:
            self._silences = 0 if isinstance(failure, BadReply) else self._silences + 1
            self._last_failure = str(failure)
            return None
        self._silences = 0
        return found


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
                return "The judge was busy or away for too long. Draft again."
    except ObjectDoesNotExist:  # it went with its draft
        raise LeaseLost(lease.job.key) from None
    return check.error


KIND = Kind(Draft, work, give_up, related=("user", "problem"))
