import contextlib

import pytest
from rest_framework.test import APIClient

from aiassist.llm import client
from judge import actions
from judge.queue import events
from judge.queue.queues import AI
from judge.queue.worker import Worker
from tests.model_server import ModelServer


@pytest.fixture
def serve_model(settings):
    """Start a scripted server as the site's model; a second one is the fallback."""
    with contextlib.ExitStack() as stack:

        def serve(*script, api_key=""):
            server = stack.enter_context(ModelServer(*script))
            entry = {"base_url": server.url, "model": "scripted", "api_key": api_key}
            settings.OJ_LLM_SERVERS = [*settings.OJ_LLM_SERVERS, entry]
            return server

        yield serve
    client.habits_of.cache_clear()


@pytest.fixture
def ai_worker(transactional_db):
    worker = Worker(AI, slots=2)
    worker.start()
    AI.doorbell = worker.wake
    yield worker
    AI.doorbell = None
    worker.stop()


@pytest.fixture
def finished():
    def wait(job):
        assert events.wait_until_done(job, 120)
        return job

    return wait


@pytest.fixture
def judged(judge_worker, finished, student, problem):
    """Submit a program to the real judge, and wait for its verdict."""

    def submit(source, language="python", problem=problem, **options):
        return finished(actions.submit(student, problem, language, source, **options))

    return submit


@pytest.fixture
def api_as():
    def connect(user):
        api = APIClient()
        api.force_authenticate(user)
        return api

    return connect
