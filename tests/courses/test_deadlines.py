"""A submission counts from when the site had all of it, however long it then waits for a thread."""

import asyncio
import json
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from django.utils import timezone

from accounts.tokens import issue_token
from contests.models import Contest
from judge.models import Submission
from ojsite.asgi import application
from tests.courses.building import make_contest, start

pytestmark = [pytest.mark.usefixtures("languages_on_offer"), pytest.mark.django_db(transaction=True)]


@pytest.fixture
def submit(student, make_problem, monkeypatch):
    """Through the real server's handler. `meanwhile` happens between the arrival and the view."""

    async def post():
        async def send(message):
            replies.append(message)

        messages, replies = asyncio.Queue(), []
        messages.put_nowait({"type": "http.request", "body": body})
        await application(scope, messages.get, send)
        return replies[0]["status"]

    def submit(meanwhile):
        def respond_later(request):
            meanwhile()
            return respond(request)

        monkeypatch.setattr(application, "respond", respond_later)
        with ThreadPoolExecutor(1) as own:  # a browser's tests may have left a loop running in this thread
            return own.submit(asyncio.run, post()).result()

    respond, submit.problem = application.respond, make_problem(published=False)
    body = json.dumps({"problem": "sum", "language": "python", "source": "1"}).encode()
    headers = {"host": "localhost", "authorization": f"Bearer {issue_token(student)}"}
    headers |= {"content-type": "application/json", "content-length": str(len(body))}
    scope = {"type": "http", "method": "POST", "path": "/api/v1/submissions/"}
    scope["headers"] = [(name.encode(), value.encode()) for name, value in headers.items()]
    return submit


@pytest.mark.parametrize("kind", ["exam", "homework"])
def test_one_that_came_before_the_bell_counts_and_the_next_does_not(submit, course, student, kind):
    work = make_contest(course, kind, submit.problem, practice=False)
    start(student, work)
    assert submit(lambda: Contest.objects.update(due_at=timezone.now())) == 201
    assert submit(lambda: None) == 400
    work.refresh_from_db()
    submission = Submission.objects.get()
    assert submission.contest == work
    assert work.due_at - timedelta(minutes=1) < submission.created_at < work.due_at


def test_one_that_a_start_has_overtaken_is_a_part_of_the_sitting(submit, course, student):
    exam = make_contest(course, "exam", submit.problem, duration_minutes=30)
    assert submit(lambda: start(student, exam)) == 201
    submission = Submission.objects.get()
    assert (submission.contest, submission.created_at) == (exam, exam.participations.get().started_at)
