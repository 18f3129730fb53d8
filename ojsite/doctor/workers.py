"""The broker, the workers of both queues, and whatever else the operations page would list at its top."""

from collections.abc import Iterator

from django.conf import settings

from judge.queue.queues import AI
from ojsite.doctor.findings import Finding, fail, note, ok
from ojsite.operations.concerns import work_concerns
from ojsite.operations.readings import read

TIMEOUT_SECONDS = 5


def check_broker() -> Iterator[Finding]:
    if not settings.OJ_REDIS_URL:
        yield ok("Broker", "none; jobs run in the web process")
        return
    import redis

    timeouts = {"socket_timeout": TIMEOUT_SECONDS, "socket_connect_timeout": TIMEOUT_SECONDS}
    try:
        with redis.Redis.from_url(settings.OJ_REDIS_URL, **timeouts) as client:
            client.publish("assay-doctor", "")  # a user may be allowed to ping, and not this
    except (redis.RedisError, ValueError) as error:
        yield fail("Broker", str(error), "Start Redis, or correct OJ_REDIS_URL.")
    else:
        yield ok("Broker", "Redis answers")


def check_workers() -> Iterator[Finding]:
    readings = read()
    if not (settings.OJ_REDIS_URL or any(it.is_alive for it in readings.workers)):
        yield note("Workers", "None is running, as the site is not.", "They start with it.")
        return
    for worker in readings.workers:
        if worker.is_alive and not worker.trouble:
            yield ok(f"Worker {worker.name}", f"{worker.queue} queue, {worker.busy} of {worker.slots} slots busy")
    if not (readings.has_worker(AI.name) or readings.model_use.configured):
        cause = "There is no AI worker. With no model, judging and explanations do without one."
        yield note("Workers", cause, "For the rest of the AI queue, start `manage worker ai`.")
    for concern in work_concerns(readings):
        yield (fail if concern.grave else note)(concern.subject, concern.cause, concern.cure)
