import json

import pytest
from django.utils import translation

from judge.queue.job import Priority
from judge.queue.queues import AI
from tests.aiassist.conftest import serve_model  # noqa: F401
from tests.courses.building import api_as, make_contest, make_course
from tests.model_server import calls, gathers


class Chat:
    """A student in one conversation. `seen` holds every reply that they got. Jobs run in the test's own thread."""

    def __init__(self, user, model):
        self.api, self.model, self.seen, self.sent = api_as(user), model, [], []
        self.path = f"conversations/{self.call('post', 'conversations/', status=201)['id']}/"

    def call(self, method, path, body=None, status=200):
        reply = getattr(self.api, method)(
            f"/api/v1/{path}", json.dumps(body or {}) if method != "get" else None, **JSON
        )
        assert reply.status_code == status, reply.content
        self.seen.append(reply.content.decode())
        return reply.json() if reply.content else None

    def attach(self, *slugs, status=200):
        return self.call("patch", self.path, {"problems": slugs}, status)

    def start(self, question="Help me", status=201, **fields):
        return self.call("post", f"{self.path}turns/", {"question": question, **fields}, status)

    def work(self):
        while waiting := AI.waiting():
            kind = waiting[0][1]
            lease = kind.claim(Priority.LIVE)
            with translation.override(lease.job.locale):
                kind.work(lease)
        self.sent += [json.dumps(request) for request in self.model.requests]

    def read(self, turn):
        return self.call("get", f"turns/{turn['id']}/")

    def ask(self, *script, question="Help me", **fields):
        self.model.play(*script)
        turn = self.start(question, **fields)
        self.work()
        return self.read(turn)

    def use(self, *tool_calls, **fields):
        """The model makes these calls, four to a round, and then answers."""
        rounds = [calls(*tool_calls[at : at + 4]) for at in range(0, len(tool_calls), 4)]
        return self.ask(gathers(*rounds, answer="That is what I found."), **fields)

    def met(self, secret):
        return any(secret in text for text in self.seen + self.sent)


JSON = {"content_type": "application/json"}


@pytest.fixture
def chat(student, serve_model):  # noqa: F811
    return Chat(student, serve_model("Hello there."))


@pytest.fixture
def course(teacher, student):
    return make_course(teacher, student)


@pytest.fixture
def set_homework(course, make_problem):
    return lambda: make_contest(course, "homework", make_problem("homework-task"))


@pytest.fixture
def ran(monkeypatch, languages_on_offer):
    """Stands in for the judge: it accepts everything, and lists the jobs that reached it."""
    jobs = []

    def finish(job, _seconds):
        vars(job).update(verdict="AC", status="done", stdout="printed")
        jobs.append(job)
        return True

    monkeypatch.setattr("judge.queue.events.wait_until_done", finish)
    return jobs
