"""Send a draft's requests: all at once, or one at a time to a server that cannot take that."""

from dataclasses import replace
from typing import Any

from django.utils.translation import gettext as _

from aiassist.llm.errors import TOO_SLOW, BadReply, ModelFailed
from aiassist.steps import Step, StepTimedOut, run_steps
from authoring.models import Draft
from judge.queue.lease import Lease

MOST_SILENCES = 2  # steps in a row, each by itself, that the server does not answer


class Requests:
    def __init__(self, lease: Lease[Draft]) -> None:
        self._lease, self._together = lease, True
        self._silences: list[ModelFailed] = []

    def send(self, steps: list[Step]) -> dict[Step, Any]:
        """The result of each, or a ModelFailed."""
        results = {}
        if self._together and len(steps) > 1:
            self._lease.save(stage=_("Writing {count} parts").format(count=len(steps)))
            outcomes = self._run(*(replace(step, tries=1) for step in steps))
            results = {step: result for step, result in zip(steps, outcomes, strict=True) if not _is_silence(result)}
            # A small server shares its speed among requests, and a hosted one limits how many there may be.
            self._together = len(results) == len(steps)
        return {step: results[step] if step in results else self._send_alone(step) for step in steps}

    def _send_alone(self, step: Step) -> Any:
        if len(self._silences) >= MOST_SILENCES:
            return self._silences[-1]
        self._lease.save(stage=step.name)
        [result] = self._run(step)
        self._silences = [*self._silences, result] if _is_silence(result) else []
        return result

    def _run(self, *steps: Step) -> list[Any]:
        results = run_steps(self._lease.job, *steps).values()
        for result in results:
            if isinstance(result, Exception) and not isinstance(result, ModelFailed | StepTimedOut):
                raise result
        return [ModelFailed(TOO_SLOW) if isinstance(result, StepTimedOut) else result for result in results]


def _is_silence(result: Any) -> bool:
    return isinstance(result, ModelFailed) and not isinstance(result, BadReply)
