"""The queue's promises, shown with work that the test controls."""

import errno
import threading
from datetime import timedelta

import pytest
from django.utils import timezone

from judge import actions, judging
from judge.models import Run, Submission
from judge.queue import events
from judge.queue.job import Priority, Status
from judge.queue.lease import Lease, LeaseLost
from judge.queue.queues import Kind, NotNow, Queue
from judge.queue.worker import Worker
from tests.site import eventually

pytestmark = pytest.mark.django_db(transaction=True)


@pytest.fixture
def add(student):
    return lambda **fields: Run.objects.create(user=student, language="c", source="x", **fields)


def worker_doing(work, slots=2, **options):
    return Worker(Queue("test", [Kind(Run, work, judging.give_up)]), slots, **options)


def accept(lease):
    lease.finish(verdict="AC")


def expire(job):
    type(job).objects.filter(pk=job.pk).update(lease_until=timezone.now() - timedelta(seconds=1))


def test_each_job_runs_once_however_many_workers_race(add):
    jobs, ran = [add() for _ in range(60)], []
    workers = [worker_doing(lambda lease: (ran.append(lease.job.pk), accept(lease))) for _ in range(4)]
    threads = [threading.Thread(target=worker.drain) for worker in workers]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()
    assert sorted(ran) == [job.pk for job in jobs]


def test_live_jobs_go_first_and_each_class_in_order(add):
    late, first, second, ran = add(priority=Priority.BACKGROUND), add(), add(), []
    worker_doing(lambda lease: (ran.append(lease.job), accept(lease))).drain()
    assert ran == [first, second, late]


def test_background_work_leaves_the_last_slot_free(add):
    go_on = threading.Event()
    worker = worker_doing(lambda lease: (lease.job.priority and go_on.wait(30), accept(lease)))
    rejudges = [add(priority=Priority.BACKGROUND) for _ in range(3)]
    worker.start()
    eventually(Run.objects.filter(status=Status.RUNNING).exists)
    live = add()
    worker.wake()
    assert events.wait_until_done(live, 20)
    assert Run.objects.filter(status=Status.RUNNING).count() == 1
    go_on.set()
    assert all(events.wait_until_done(job, 20) for job in rejudges)
    worker.stop()


def test_a_dead_workers_job_is_run_again_and_its_late_result_is_refused(add):
    stale = Lease(job := add())
    assert stale.claim()
    worker = worker_doing(accept)
    worker.sweep()
    worker.drain()
    assert Run.objects.get().status == Status.RUNNING
    expire(job)
    worker.sweep()
    worker.drain()
    with pytest.raises(LeaseLost):
        stale.finish(verdict="WA")
    assert Run.objects.get().verdict == "AC"


def test_a_long_job_keeps_its_lease(add):
    def slow(lease):
        expire(lease.job)
        worker.sweep()
        accept(lease)

    add()
    (worker := worker_doing(slow)).drain()
    assert Run.objects.values_list("attempt", "verdict").get() == (1, "AC")


def die(lease):
    raise SystemExit


def test_a_job_that_keeps_killing_its_worker_ends_as_a_system_error_after_five_deaths(add):
    job = add()
    for _ in range(5):
        with pytest.raises(SystemExit):
            worker_doing(die).drain()
        expire(job)
        worker_doing(accept).sweep()
    assert Run.objects.values_list("status", "verdict").get() == ("done", "SE")


def test_a_job_that_only_waited_beside_the_killer_is_never_blamed(add):
    job, worker = add(), worker_doing(accept)
    for _ in range(10):
        job.refresh_from_db()
        assert Lease(job).claim()
        expire(job)
        worker.sweep()
    worker.drain()
    assert Run.objects.get().verdict == "AC"


def test_a_worker_runs_one_suspect_at_a_time(add):
    add(losses=2), add(losses=2)
    other, seen = threading.Thread(target=lambda: worker.drain()), []

    def work(lease):
        if not seen:
            other.start()
            eventually(lambda: Run.objects.filter(status=Status.RUNNING).count() == 2)
            other.join(0.1)
        seen.append(list(Run.objects.order_by("id").values_list("losses", flat=True)))
        accept(lease)

    (worker := worker_doing(work)).drain()
    other.join()
    assert seen == [[3, 2], [3, 3]]


def test_a_full_disk_never_uses_up_a_jobs_tries(add):
    def write(lease):
        raise OSError(errno.ENOSPC, "No space left on device")

    add()
    worker = worker_doing(write)
    for _ in range(6):
        worker.drain()
        worker.sweep()
    assert Run.objects.values_list("status", "attempt", "failures", "losses").get() == ("queued", 6, 0, 0)


def test_work_that_raises_is_tried_three_times_and_does_not_stop_the_queue(add):
    bad, _ = add(), add()
    worker_doing(lambda lease: 1 / 0 if lease.job == bad else accept(lease)).drain()
    assert [(job.verdict, job.attempt) for job in Run.objects.order_by("id")] == [("SE", 3), ("AC", 1)]


def test_waiting_for_an_engine_never_uses_up_a_jobs_tries(add):
    def wait(lease):
        raise NotNow

    add()
    for _ in range(5):
        worker_doing(wait).drain()
    assert Run.objects.values_list("status", "failures").get() == ("queued", 0)


def test_a_lost_wake_up_is_made_good_by_the_sweep(add):
    job, worker = add(), worker_doing(accept)
    worker.start()
    assert events.wait_until_done(job, 20)
    worker.stop()


def test_a_worker_that_stops_puts_its_job_back(add):
    add()
    (worker := worker_doing(lambda lease: (worker.stop(), accept(lease)))).drain()
    assert Run.objects.values_list("status", "failures").get() == ("queued", 0)


def test_a_rejudge_takes_the_lease_from_a_worker_that_is_still_judging(student, teacher, problem, languages_on_offer):
    lease = Lease(actions.submit(student, problem, "python", "print(3)"))
    assert lease.claim()
    assert actions.rejudge(teacher, Submission.objects.all()) == 1
    with pytest.raises(LeaseLost):
        lease.finish(verdict="AC")


def test_a_kind_that_finds_no_free_slot_keeps_its_turn(add, student, problem):
    ran = []

    def long_job(lease):
        ran.append("long")
        worker.drain()  # the other slot wakes meanwhile, and may not take background work
        (accept if lease.job.attempt == 3 else Lease.release)(lease)

    def short_job(lease):
        ran.append("short")
        accept(lease)

    worker = Worker(Queue("test", [Kind(Run, long_job, accept), Kind(Submission, short_job, accept)]), 2)
    add(priority=Priority.BACKGROUND)
    Submission.objects.create(user=student, problem=problem, language="c", source="x", priority=Priority.BACKGROUND)
    worker.drain()
    assert ran == ["long", "short", "long", "long"]
