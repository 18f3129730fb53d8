import asyncio
import queue
from concurrent.futures import ThreadPoolExecutor

import pytest
from django.utils import timezone

from judge.models import Run
from ojsite.judge0 import callbacks
from ojsite.judge0.callback_hosts import allowed_url

LISTED = ["app.invalid", "grader.invalid:8443", "tls.invalid:443"]


@pytest.mark.parametrize(
    "url", ["http://app.invalid/a?b", "https://APP.invalid:443", "https://grader.invalid:8443/", "https://tls.invalid/"]
)
def test_a_listed_host_and_port_is_allowed(settings, url):
    settings.OJ_JUDGE0_CALLBACK_HOSTS = LISTED
    assert allowed_url(url).host in url.lower()


@pytest.mark.parametrize(
    "url",
    [
        "http://app.invalid:8443/",
        "http://app.invalid:0/",
        "http://grader.invalid/",
        "http://tls.invalid/",
        "http://sub.app.invalid/",
        "http://app.invalid.other.invalid/",
        "http://app.invalid@other.invalid/",
        "http://other.invalid\\@app.invalid/",
        "http://other.invalid#app.invalid",
        "http://app.invalid/\r\nHost: other.invalid",
        "http://app.invalid:x/",
        "http://[",
        "ftp://app.invalid/",
        "//app.invalid/",
    ],
)
def test_anything_else_is_refused_from_its_text_alone(settings, url):
    settings.OJ_JUDGE0_CALLBACK_HOSTS = LISTED
    with pytest.raises(ValueError, match=r"URL|not listed"):
        allowed_url(url)


@pytest.fixture
def heard_after(transactional_db, door, listener, settings):
    """Finish a run that calls back to a path. Then, five times, start afresh as after a restart, with all due."""
    settings.OJ_JUDGE0_CALLBACK_HOSTS = [listener.place]

    async def send(run):
        async with callbacks.new_client() as client:
            await callbacks.send(client, run)

    def go(path, meanwhile=lambda: None):
        sent = {"source_code": "pass", "language_id": 71, "callback_url": f"http://{listener.place}{path}"}
        assert door.post("/judge0/submissions", sent).status_code == 201
        assert not callbacks.claim_due(9)
        listener.heard = queue.SimpleQueue()
        Run.objects.update(status="done", verdict="AC")
        meanwhile()
        for _ in range(5):
            for run in callbacks.claim_due(9):
                assert not callbacks.claim_due(9)
                with ThreadPoolExecutor(1) as apart:  # a browser test may have left an event loop in this thread
                    apart.submit(asyncio.run, send(run)).result()
            Run.objects.exclude(callback_due=None).update(callback_due=timezone.now())
        return [listener.heard.get()[0] for _ in range(listener.heard.qsize())]

    return go


@pytest.mark.parametrize(("path", "tries"), [("/200", 1), ("/307", 1), ("/404", 1), ("/503", 3)])
def test_only_a_failure_is_tried_again_and_no_redirect_is_followed(heard_after, path, tries):
    assert heard_after(path) == [path] * tries


def test_a_host_that_never_answers_is_given_up(heard_after, monkeypatch):
    monkeypatch.setattr(callbacks, "TIMEOUT_SECONDS", 0.1)
    heard_after("/silent")
    assert Run.objects.values_list("callback_tries", "callback_due").get() == (3, None)


def test_a_host_that_was_taken_off_the_list_is_not_called(heard_after, settings):
    assert heard_after("/200", meanwhile=settings.OJ_JUDGE0_CALLBACK_HOSTS.clear) == []
