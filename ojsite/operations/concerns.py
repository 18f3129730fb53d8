"""What in the readings needs an operator, with its cure."""

from collections.abc import Iterator

from django.conf import settings

from judge.availability import NO_WORKER
from judge.queue.queues import AI, JUDGE
from ojsite import __version__
from ojsite.operations.shapes import Concern, Readings, State

LOW_DISK_BYTES = 1 << 30
STUCK_SECONDS = 60
SLOW_SECONDS = {JUDGE.name: 60, AI.name: 300}
QUEUE_NAMES = {JUDGE.name: "judge", AI.name: "AI"}
DISK = "Data folder"


def concerns_of(readings: Readings) -> list[Concern]:
    found = [concern for look in (_absence, _disk, _queues, _workers, _errors, _model) for concern in look(readings)]
    return sorted(found, key=lambda concern: not concern.grave)


def _absence(readings: Readings) -> Iterator[Concern]:
    def start(queue: str) -> str:
        return f"Start `manage worker {queue}`." if settings.OJ_REDIS_URL else "Start the site, or read its log."

    if readings.trouble == NO_WORKER:
        yield Concern("Workers", "Nothing can be judged, as no judge worker is running.", start(JUDGE.name), True)
    elif readings.trouble:
        yield Concern("Workers", "Nothing can be judged.", readings.trouble, True)
    if not any(it.queue == AI.name and it.is_alive for it in readings.workers):
        cure = f"{start(AI.name)} It is needed even with no model."
        yield Concern("AI worker", "No AI worker is running, so explanations wait.", cure, True)


def _disk(readings: Readings) -> Iterator[Concern]:
    if readings.disk.free_bytes < LOW_DISK_BYTES:
        cause = f"The data folder's disk has only {readings.disk.free_bytes >> 20:,} MiB free."
        yield Concern(DISK, cause, "Free some, or move OJ_DATA_DIR. `builds/` in it may be deleted.", True)


def _queues(readings: Readings) -> Iterator[Concern]:
    for queue, name in QUEUE_NAMES.items():
        workers = [it for it in readings.workers if it.queue == queue and it.state == State.WORKING]
        waits = {it.priority: it.oldest_wait_seconds for it in readings.queues if it.queue == queue}
        watched = max(seconds for priority, seconds in waits.items() if priority != "background")
        rests = [it.finished_seconds_ago for it in workers if it.finished_seconds_ago is not None]
        moves = any(it.busy for it in workers) or any(seconds < STUCK_SECONDS for seconds in rests)
        if workers and not moves and max(waits.values()) > STUCK_SECONDS:
            cause = f"The {name} queue is stuck: jobs wait, and its workers take none."
            yield Concern("Queue", cause, "Read the workers' logs, and start them again. No job is lost by that.", True)
        elif watched > SLOW_SECONDS[queue]:
            cause = f"The {name} queue is behind: a job has waited for {watched:,.0f} seconds."
            yield Concern("Queue", cause, "Add a worker or slots, or see what keeps the present ones busy.", False)


def _workers(readings: Readings) -> Iterator[Concern]:
    for worker in readings.workers:
        subject, name = f"Worker {worker.name}", f"{QUEUE_NAMES[worker.queue]} worker {worker.name}"
        if worker.state == State.TROUBLED:
            yield Concern(subject, f"The {name} takes no jobs.", worker.trouble, True)
        elif worker.state == State.SILENT:
            cure = "It was killed, or cannot reach the database. Its jobs go to other workers. Read its log."
            yield Concern(subject, f"The {name} has gone silent.", cure, False)
        elif worker.is_alive and worker.version != __version__:
            cause = f"The {name} runs version {worker.version}, and not {__version__}."
            yield Concern(subject, cause, "Update it, and start it again.", False)


def _errors(readings: Readings) -> Iterator[Concern]:
    if count := readings.recent_system_errors:
        cause = f"{count:,} submissions got SE in the last 15 minutes."
        cure = "Mend the cause that the operations page gives for each, and rejudge."
        yield Concern("SE", cause if count > 1 else "A submission got SE in the last 15 minutes.", cure, False)


def _model(readings: Readings) -> Iterator[Concern]:
    use = readings.model_use
    for name, used, cap in (("REQUESTS", use.requests, use.request_cap), ("TOKENS", use.tokens, use.token_cap)):
        if use.configured and cap and used >= cap:
            cure = f"Rules write the explanations until midnight. OJ_LLM_DAILY_{name} raises the cap."
            yield Concern("Model use", f"Today's {name.lower()} for models are used up.", cure, False)
