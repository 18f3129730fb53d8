"""Start the workers of the two queues, in the web process or in a Celery worker."""

import contextlib
from collections.abc import Iterator

from django.conf import settings
from django.db import close_old_connections

from aiassist.chat import waiting
from aiassist.knowledge.upkeep import keeping_knowledge
from aiassist.trace_expiry import Expiry
from judge.queue.queues import AI
from judge.queue.worker import Worker
from judge.remote.fitness import FITNESS
from judge.station import STATION
from ojsite.backup.in_use import using_site
from ojsite.operations.reporting import reporting
from teaching.ratings.updating import keeping_ratings
from teaching.similarity.working import checking_similarity


@contextlib.contextmanager
def working(queue_name: str) -> Iterator[Worker]:
    with contextlib.ExitStack() as stack:
        stack.enter_context(using_site())
        if queue_name == AI.name:
            worker = Worker(AI, settings.OJ_AI_SLOTS, ready=lambda: not FITNESS.trouble)
        else:
            worker = stack.enter_context(STATION.open())
        worker.add_chore(Expiry())
        if queue_name == AI.name:
            worker.add_chore(waiting.go_on)
            stack.enter_context(keeping_knowledge())
        else:
            stack.enter_context(keeping_ratings())
            stack.enter_context(checking_similarity())
        stack.enter_context(reporting(worker))
        worker.start()
        stack.callback(worker.stop)
        stack.callback(close_old_connections)  # this thread's has lain idle since the start, and may be dead
        yield worker
