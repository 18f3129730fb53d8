"""Write a job's trace. The step runner does so by itself; other work can use `Span`."""

import contextlib
import time
from collections.abc import Iterator, Mapping, Sequence
from contextvars import ContextVar
from typing import Any

from django.conf import settings
from django.db import transaction
from django.utils import timezone
from django.utils.translation import gettext_noop

from aiassist.models import Trace, TracedRequest, TracedStep
from aiassist.trace_texts import kept_count, kept_text
from contests.models import Task
from contests.standpoint import standpoint_of
from judge.queue import events
from judge.queue.job import Job
from problems.models import Problem

NAME_CHARS = 200
DETAIL_CHARS = 1000
TEXT_CHARS = 20_000  # of one message or reply
TRACE_CHARS = 400_000
MOST_MESSAGES = 40  # of one request
MOST_REQUESTS = 20  # of one try
MOST_EVENTS = 400

INTERRUPTED = gettext_noop("This step was interrupted.")

_recording: ContextVar["Span | None"] = ContextVar("recording", default=None)


def record(
    model: str,
    messages: Sequence[Mapping[str, str]],
    reply: str = "",
    failure: str = "",
    prompt_tokens: int | None = None,
    completion_tokens: int | None = None,
    seconds: float = 0,
) -> None:
    """Add one request to the calling step's trace. It is saved when the try ends, so this touches no database."""
    if not (span := _recording.get()) or len(span.requests) >= MOST_REQUESTS:
        return
    request = TracedRequest(
        model=kept_text(model, NAME_CHARS),
        failure=kept_text(failure, DETAIL_CHARS),
        prompt_tokens=kept_count(prompt_tokens),
        completion_tokens=kept_count(completion_tokens),
        seconds=seconds,
    )
    if settings.OJ_TRACE_DAYS:
        request.texts_kept, request.reply = True, kept_text(reply, TEXT_CHARS)
        request.messages = [
            {"role": kept_text(message["role"], NAME_CHARS), "content": kept_text(message["content"], TEXT_CHARS)}
            for message in messages[-MOST_MESSAGES:]
        ]
    span.requests.append(request)


class Span:
    """One try of a step, which starts now. A job that serves another writes into that one's trace: `within`."""

    def __init__(self, job: Job, name: str, try_number: int = 1, *, within: Job | None = None) -> None:
        self.requests: list[TracedRequest] = []
        self._job, self._began, now = within or job, time.monotonic(), timezone.now()
        self._step = TracedStep(
            job_key=job.key,
            attempt=job.attempt,
            name=kept_text(name, NAME_CHARS),
            try_number=try_number,
            started_at=now,
        )
        first: dict[str, Any] = {"user_id": job.user_id, "problem": _problem_of(self._job), "created_at": now}
        first |= {name: getattr(self._job, name) for name in ("appeal_id", "holds_hidden") if hasattr(self._job, name)}
        first["contest_id"] = lambda: _contest_of(self._job)
        with transaction.atomic():
            trace, _ = Trace.objects.select_for_update().get_or_create(
                kind=self._job._meta.label_lower,
                job_id=self._job.pk,
                defaults=first,
            )
            if trace.events < MOST_EVENTS:
                trace.events += 1
                trace.save(update_fields=["events"])
                self._step.trace, self._step.start_event = trace, trace.events
                self._step.save()
        events.publish(self._job)

    @contextlib.contextmanager
    def recording(self) -> Iterator[None]:
        token = _recording.set(self)
        try:
            yield
        finally:
            _recording.reset(token)

    def end(self, failure: str = "", detail: str = "") -> None:
        """`failure` is a sentence of ours for whoever asked, and empty if the step completed."""
        if self._step.pk:
            self._step.seconds, self._step.detail = time.monotonic() - self._began, kept_text(detail, DETAIL_CHARS)
            end_step(self._step, failure, list(self.requests))
            events.publish(self._job)


@transaction.atomic
def end_step(step: TracedStep, failure: str, requests: Sequence[TracedRequest] = ()) -> None:
    """Only the first ending is announced. What a later one knows is still added."""
    if not (trace := Trace.objects.select_for_update().filter(pk=step.trace_id).first()):
        return
    row, status = trace.steps.filter(pk=step.pk), TracedStep.Status.FAILED if failure else TracedStep.Status.COMPLETED
    ending = {"status": status, "failure": failure, "seconds": step.seconds, "detail": step.detail}
    if row.filter(end_event=None).update(end_event=trace.events + 1, **ending):
        trace.events, trace.failed_steps = trace.events + 1, trace.failed_steps + bool(failure)
    trace.seconds = max(trace.seconds, (step.started_at - trace.created_at).total_seconds() + (step.seconds or 0))
    for request in requests:
        chars = len(request.reply) + sum(len(message["content"]) for message in request.messages)
        if trace.stored_chars + chars > TRACE_CHARS:
            request.texts_kept, request.messages, request.reply, chars = False, [], "", 0
        request.step, trace.stored_chars = step, trace.stored_chars + chars
        trace.prompt_tokens += request.prompt_tokens or 0
        trace.completion_tokens += request.completion_tokens or 0
    TracedRequest.objects.bulk_create(requests)
    trace.save()


def _problem_of(job: Job) -> Problem | None:
    return getattr(job, "problem", None) or getattr(getattr(job, "submission", None), "problem", None)


def _contest_of(job: Job) -> int | None:
    """The work that the job's submission was for, or else the one in which its user is solving the problem now."""
    if submission := getattr(job, "submission", None):
        return submission.contest_id
    if not (contests := standpoint_of(job.user).contests_where(lambda seat: seat.is_open)):
        return None
    return Task.objects.filter(contest__in=contests, problem=_problem_of(job)).values_list("contest", flat=True).first()
