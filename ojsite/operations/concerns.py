"""What in the readings needs an operator, with its cure."""

from collections.abc import Iterator

from django.conf import settings
from django.utils.translation import gettext as _
from django.utils.translation import ngettext, pgettext

from judge.availability import NO_WORKER
from judge.queue.queues import AI, JUDGE
from ojsite import __version__
from ojsite.operations.shapes import Concern, Readings, State

LOW_DISK_BYTES = 1 << 30
STUCK_SECONDS = 60
SLOW_SECONDS = {JUDGE.name: 60, AI.name: 300}


def concerns_of(readings: Readings) -> list[Concern]:
    found = [*work_concerns(readings), *disk_concerns(readings.disk.free_bytes)]
    return sorted(found, key=lambda concern: not concern.grave)


def work_concerns(readings: Readings) -> list[Concern]:
    return [concern for look in (_absence, _queues, _workers, _errors, _model) for concern in look(readings)]


def disk_concerns(free_bytes: int) -> Iterator[Concern]:
    if free_bytes < LOW_DISK_BYTES:
        cause = _("The data folder's disk has only {mib} MiB free.").format(mib=f"{free_bytes >> 20:,}")
        cure = _("Free some, or move OJ_DATA_DIR. `builds/` in it may be deleted.")
        yield Concern("Data folder", cause, cure, grave=True)


def _absence(readings: Readings) -> Iterator[Concern]:
    def start(queue: str) -> str:
        if settings.OJ_REDIS_URL:
            return _("Start `manage worker {queue}`.").format(queue=queue)
        return _("Start the site again, and read its log.")

    if readings.trouble == _(NO_WORKER):
        cause = _("Nothing can be judged, as no judge worker is running.")
        yield Concern("Workers", cause, start(JUDGE.name), grave=True)
    elif readings.trouble:
        yield Concern("Workers", _("Nothing can be judged."), readings.trouble, grave=True)
    # Rules need none for their explanations.
    is_needed = readings.model_use.configured or any(it.queued for it in readings.queues if it.queue == AI.name)
    if is_needed and not readings.has_worker(AI.name):
        cause = _("No AI worker is running, so AI jobs wait.")
        yield Concern("Workers", cause, start(AI.name), grave=True)


def _queues(readings: Readings) -> Iterator[Concern]:
    for queue, slow_seconds in SLOW_SECONDS.items():
        workers = [it for it in readings.workers if it.queue == queue and it.state == State.WORKING]
        waits = {it.priority: it.oldest_wait_seconds for it in readings.queues if it.queue == queue}
        watched = max(seconds for priority, seconds in waits.items() if priority != "background")
        rests = [it.finished_seconds_ago for it in workers if it.finished_seconds_ago is not None]
        moves = any(it.busy for it in workers) or any(seconds < STUCK_SECONDS for seconds in rests)
        if workers and not moves and max(waits.values()) > STUCK_SECONDS:
            cause = _("The {queue} queue is stuck: jobs wait, and its workers take none.").format(queue=_named(queue))
            cure = _("Read the workers' logs, and start them again. No job is lost by that.")
            yield Concern("Queue", cause, cure, grave=True)
        elif workers and watched > slow_seconds:
            cause = _("The {queue} queue is behind: a job has waited for {seconds} seconds.")
            cure = _("Add a worker or slots, or see what keeps the present ones busy.")
            yield Concern("Queue", cause.format(queue=_named(queue), seconds=f"{watched:,.0f}"), cure)


def _workers(readings: Readings) -> Iterator[Concern]:
    for worker in readings.workers:
        if worker.state == State.TROUBLED:
            cause, cure = _("The {queue} worker {name} takes no jobs."), worker.trouble
        elif worker.state == State.SILENT:
            cause = _("The {queue} worker {name} has gone silent.")
            cure = _("It was killed, or cannot reach the database. Its jobs go to other workers. Read its log.")
        elif worker.is_alive and worker.version != __version__:
            cause = _("The {queue} worker {name} runs version {its}, and not {ours}.")
            cure = _("Update it, and start it again.")
        else:
            continue
        cause = cause.format(queue=_named(worker.queue), name=worker.name, its=worker.version, ours=__version__)
        yield Concern(f"Worker {worker.name}", cause, cure, grave=worker.state == State.TROUBLED)


def _errors(readings: Readings) -> Iterator[Concern]:
    if count := readings.recent_system_errors:
        cause = ngettext(
            "{count} submission got SE in the last 15 minutes.",
            "{count} submissions got SE in the last 15 minutes.",
            count,
        )
        cure = _("Mend the cause that the operations page gives for each, and rejudge.")
        yield Concern("SE", cause.format(count=f"{count:,}"), cure)


def _model(readings: Readings) -> Iterator[Concern]:
    use = readings.model_use
    for setting, used, cap in (
        ("OJ_LLM_DAILY_REQUESTS", use.requests, use.request_cap),
        ("OJ_LLM_DAILY_TOKENS", use.tokens, use.token_cap),
    ):
        if use.configured and cap and used >= cap:
            cure = _("Rules write the explanations until midnight. {setting} raises the cap.").format(setting=setting)
            yield Concern("Model use", _("Today's cap on the use of models is reached."), cure)


def _named(queue: str) -> str:
    return pgettext("queue", "judge") if queue == JUDGE.name else "AI"
