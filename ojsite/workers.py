"""Start the workers of the two queues, in the web process or in a Celery worker."""

import contextlib
from collections.abc import Iterator

from django.conf import settings
from judge.station import STATION

from judge.queue.queues import AI
from judge.queue.worker import Worker


@contextlib.contextmanager
def working(queue_name: str) -> Iterator[Worker]:
    with contextlib.ExitStack() as stack:
        worker = Worker(AI, settings.OJ_AI_SLOTS) if queue_name == AI.name else stack.enter_context(STATION.open())
        worker.start()
        stack.callback(worker.stop)
        yield worker
