"""Starting, stopping, health and a hanging Redis; test_drill.py has the kills. Every test leaves the site whole."""

import signal
from concurrent.futures import ThreadPoolExecutor

import pytest

from tests.production.servers import sql
from tests.production.stack import SUM, ended
from tests.site import eventually

SLOW = f"import time\ntime.sleep(0.4)\n{SUM}"


@pytest.fixture(scope="module")
def site(new_stack):
    """The AI worker comes first, and the judge worker last. What the site said in between is kept."""
    site = new_stack()
    site.ai = site.start("worker", "ai", "--heartbeat", site.folder / "heartbeat")
    eventually(lambda: "Waiting" in site.log or ended(site.ai))
    site.before_migrating = site.log, (site.folder / "heartbeat").exists()
    site.web = site.serve()
    site.student = site.token()
    site.before_judging = site.health()
    eventually(lambda: "ai worker is listening" in site.log)
    (site.judge,) = site.start_workers("judge")
    return site


def row(site, submission):
    query = "SELECT status, attempt, failures FROM judge_submission WHERE id = %s"
    return sql(site.database_url, query, submission)[0]


def running_submission(site):
    submission = site.submit(SLOW)
    eventually(lambda: site.call(site.student, f"submissions/{submission}/")["tests"])
    return submission


def test_a_worker_waits_for_the_web_process_to_migrate(site):
    assert site.before_migrating == ("Waiting for the database: `serve` has not migrated it yet.\n", False)
    assert not ended(site.ai)
    assert (site.folder / "heartbeat").exists()


def test_the_site_is_unhealthy_until_a_judge_worker_is_up(site):
    assert site.before_judging == (503, "No judge worker is running.")
    assert site.health() == (200, "ok")


def test_a_submission_is_judged_while_redis_is_down(site, redis):
    redis.stop()
    try:
        assert site.result(site.submit())["verdict"] == "AC"
    finally:
        redis.start()


def test_a_submission_is_judged_while_redis_hangs(site, redis):
    redis.process.send_signal(signal.SIGSTOP)
    try:
        assert site.result(site.submit())["verdict"] == "AC"
    finally:
        redis.process.send_signal(signal.SIGCONT)


def test_health_follows_postgresql_and_no_dead_connection_is_used_again(site, postgres):
    with ThreadPoolExecutor(16) as clients:  # so that many connections are open, and all die
        assert set(clients.map(lambda _: site.health(), range(64))) == {(200, "ok")}
    postgres.stop()
    try:
        assert site.health() == (503, "The database does not answer.")
    finally:
        postgres.start()
    assert {site.health() for _ in range(32)} == {(200, "ok")}
    assert site.result(site.submit())["verdict"] == "AC"
    assert not any(map(ended, (site.web, site.judge, site.ai)))


def test_sigterm_stops_every_process_cleanly_and_the_running_job_goes_back(site):
    submission = running_submission(site)
    stream = site.events(site.student, f"submissions/{submission}/events/")
    next(stream)
    earlier = len(site.log)
    for process in (site.judge, site.ai, site.web):
        process.terminate()
    assert [process.wait(30) for process in (site.judge, site.ai, site.web)] == [0, 0, 0]
    assert row(site, submission) == ("queued", 1, 0)
    assert "Traceback" not in site.log[earlier:]
    eventually(lambda: not site.containers())
    site.web = site.serve()
    assert site.health() == (503, "No judge worker is running.")
    site.judge, site.ai = site.start_workers("judge", "ai")
    assert site.result(submission)["verdict"] == "AC"
