"""The operations page, its JSON and `/metrics`, which share one set of readings."""

import re
from datetime import timedelta
from pathlib import Path

import pytest
from django.db import OperationalError, connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone
from prometheus_client.parser import text_string_to_metric_families

from accounts.models import User
from judge.models import Submission, WorkerReport
from judge.queue.job import Priority
from judge.queue.queues import AI
from judge.queue.worker import Worker
from ojsite import __version__
from ojsite.operations import metrics
from ojsite.operations.readings import read
from ojsite.operations.reporting import reporting

PAGE, TOKEN = "/admin/judge/workerreport/", "t" * 32


def ago(**time):
    return timezone.now() - timedelta(**time)


def report(name, queue="judge", **fields):
    usual = {"version": __version__, "slots": 2, "seen_at": timezone.now()}
    return WorkerReport.objects.create(key=name, name=name, queue=queue, **usual | fields)


@pytest.fixture
def workers(languages_on_offer, monkeypatch):
    monkeypatch.setattr("ojsite.operations.concerns.LOW_DISK_BYTES", 0)
    report("j"), report("a", "ai")


@pytest.fixture
def sent(student, problem):
    return lambda **fields: Submission.objects.create(user=student, problem=problem, language="python", **fields)


@pytest.fixture
def scrape(client, settings):
    settings.OJ_METRICS_TOKEN = TOKEN
    return lambda: list(
        text_string_to_metric_families(client.get("/metrics", HTTP_AUTHORIZATION=f"Bearer {TOKEN}").text)
    )


def causes():
    return " ".join(it.cause for it in read().concerns)


def test_each_class_has_its_counts_and_a_rejudge_waits_from_when_it_was_asked_for(workers, sent):
    sent(priority=Priority.SITTING, created_at=ago(seconds=20)), sent(priority=Priority.SITTING)
    sent(status="running"), sent(status="done")
    sent(priority=Priority.BACKGROUND, created_at=ago(days=9), requeued_at=ago(seconds=40))
    queues = [it for it in read().queues if it.queue == "judge"]
    rows = [(it.priority, it.queued, it.running, it.oldest_wait_seconds // 20) for it in queues]
    assert rows == [("sitting", 2, 0, 1), ("live", 0, 1, 0), ("background", 1, 0, 2)]


def test_percentiles_are_of_all_workers_recent_jobs(workers):
    now = timezone.now().timestamp()
    report("one", timings=[[0, now, n * 1000, 5] for n in range(1, 51)] + [[0, now - 1000, 999_000, 5]])
    report("two", timings=[[0, now, n * 1000, 5] for n in range(51, 101)])
    [live] = [it for it in read().queues if it.measured]
    assert (live.measured, live.wait.median_seconds, live.wait.p95_seconds) == (100, 50, 95)


def test_a_queue_is_stuck_only_while_its_workers_do_nothing(workers, sent):
    assert read().well
    sent(created_at=ago(seconds=90))
    assert "judge queue is stuck" in causes()
    WorkerReport.objects.update(busy=2)
    assert "judge queue is behind" in causes()


@pytest.mark.parametrize(
    ("fields", "cause"),
    [({"trouble": "No engine."}, "takes no jobs"), ({"version": "0"}, "runs version 0"), ({"stopped": True}, "")],
)
def test_a_worker_in_trouble_is_a_concern_and_a_stopped_one_is_not(workers, fields, cause):
    report("other", **fields)
    assert cause in causes() if cause else read().well


def test_a_killed_worker_is_silent_then_unlisted_and_then_deleted(workers, settings):
    WorkerReport.objects.filter(name="a").update(seen_at=ago(seconds=40))
    assert "No AI worker" not in causes()
    settings.OJ_LLM_SERVERS = [{"base_url": "http://model.invalid", "model": "never asked", "api_key": ""}]
    assert re.match("No AI worker.*a has gone silent", causes())
    report("long gone", seen_at=ago(hours=2))
    assert [it.name for it in read().workers] == ["j", "a"]
    with reporting(Worker(AI, 3)):
        pass
    assert sorted(WorkerReport.objects.values_list("slots", "stopped")) == [(2, False), (2, False), (3, True)]


def test_the_page_and_the_api_show_a_system_error_with_its_cause_as_text(client, workers, sent):
    failed = sent(status="done", verdict="SE", finished_at=ago(minutes=1), fault="<b>The checker</b> crashed")
    sent(status="done", verdict="SE", finished_at=ago(days=8))
    client.force_login(User.objects.create_superuser("root"))
    page, answer = client.get(PAGE).text, client.get("/api/v1/operations/").json()
    assert "&lt;b&gt;The checker" in page
    assert answer["summary"] == "1 submission got SE in the last 15 minutes."
    assert [it["id"] for it in answer["system_errors"]] == [failed.pk]
    assert client.get(answer["system_errors"][0]["url"]).status_code == 200
    assert "最近 15 分钟" in client.get(PAGE, HTTP_ACCEPT_LANGUAGE="zh-CN").text


def test_no_reading_goes_through_all_the_jobs_of_a_table(workers, sent):
    sent()
    with CaptureQueriesContext(connection) as made:
        read()
    with connection.cursor() as cursor:
        steps = [row[3] for query in made for row in cursor.execute(f"EXPLAIN QUERY PLAN {query['sql']}").fetchall()]
    assert any("submission_system_error" in step for step in steps)
    assert {step.split()[1] for step in steps if step.startswith("SCAN")} <= {
        "judge_workerreport",
        "judge_judge",
        "subquery",
    }


def test_metrics_are_absent_without_a_token_and_closed_to_another(client, settings):
    assert client.get("/metrics", HTTP_AUTHORIZATION="Bearer ").status_code == 404
    settings.OJ_METRICS_TOKEN = TOKEN
    for header in ("", TOKEN, "Bearer ", "Bearer é", f"Bearer {TOKEN}x"):
        assert client.get("/metrics", HTTP_AUTHORIZATION=header).status_code == 401


def test_metrics_parse_and_are_those_that_the_manual_names(scrape, workers, sent):
    sent(), sent()
    report('a "name"\n', finished=[["submission", "WA", 7]])
    samples = {(it.name, *sorted(it.labels.values())): it.value for family in scrape() for it in family.samples}
    assert samples["assay_jobs_queued", "judge", "live"] == 2
    assert samples["assay_jobs_finished_total", "WA", 'a "name"\n', "judge", "submission"] == 7
    manual = (Path(__file__).parents[2] / "docs/operating/monitoring.md").read_text()
    assert {it.removesuffix("_total") for it in re.findall(r"assay_\w+", manual)} == {it.name for it in scrape()}


def test_metrics_still_answer_without_the_database(scrape, monkeypatch):
    def refuse():
        raise OperationalError

    monkeypatch.setattr(metrics, "read", refuse)
    assert [(it.name, it.samples[0].value) for it in scrape()[:2]] == [("assay_database_up", 0), ("assay_can_judge", 0)]
