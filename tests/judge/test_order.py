"""Who goes next, and the places that students are told."""

import pytest
from django.db import connection, transaction
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from judge import actions
from judge.models import Run, Submission, Trial
from judge.queue import places
from judge.queue.choosing import EXAM_SECONDS, PATIENCE_SECONDS, Chooser
from judge.queue.job import Priority
from judge.queue.queues import JUDGE, Head
from tests.courses.building import api_as, judged, make_contest, make_course, make_user, start

SITTING, LIVE, BACKGROUND = Priority
MODELS = (Submission, Trial, Run)
examples = settings(max_examples=25, suppress_health_check=[HealthCheck.function_scoped_fixture])
arrivals = st.tuples(st.sampled_from([0, 0, 0, 1, 2]), st.sampled_from(MODELS), st.sampled_from([SITTING, LIVE, LIVE]))


@pytest.fixture(autouse=True)
def fresh_places(monkeypatch):
    monkeypatch.setattr(places, "FRESH_SECONDS", 0)
    monkeypatch.setattr(places, "_stale_at", 0)


@pytest.fixture
def add(problem):
    users = [make_user(f"user{number}") for number in range(3)]
    return lambda user, model=Run, priority=LIVE: model.objects.create(
        user=users[user], problem=problem, language="c", source="x", priority=priority
    )


def serve():
    """The next job, done at once."""
    if head := Chooser(2).take(JUDGE.waiting()):
        (lease := head.kind.claim(head.priority)).finish()
        return lease.job
    return None


@examples
@given(st.lists(st.one_of(arrivals, arrivals, st.none()), min_size=10, max_size=30))
def test_classes_and_own_jobs_keep_their_order_and_no_flood_holds_up_another(add, steps):
    waiting, passed_by = [], {}
    with transaction.atomic():
        for step in steps + [None] * len(steps):
            if step:
                waiting.append(add(*step))
            elif waiting:
                job = serve()
                assert job.priority == min(it.priority for it in waiting)
                firsts = {it.user_id: it for it in reversed(waiting) if it.priority == job.priority}
                assert firsts.pop(job.user_id) == job
                for other in firsts.values():
                    passed_by.setdefault(other.key, []).append(job.user_id)
                waiting.remove(job)
        # The rest of one round, and the job's own.
        assert all(users.count(user) <= 2 for users in passed_by.values() for user in users)
        transaction.set_rollback(True)


@examples
@given(st.lists(arrivals, max_size=12))
def test_places_tell_the_order_in_which_jobs_start(add, arrived):
    with transaction.atomic():
        told = {places.place_of(job): job for job in [add(*it) for it in arrived]}
        assert told == dict(enumerate(iter(serve, None), 1))
        transaction.set_rollback(True)


def test_a_steady_flow_of_newcomers_does_not_starve_a_flood(add):
    flood, served = [add(0) for _ in range(3)], []
    add(1), add(2)
    for _ in range(12):
        served.append(serve())
        if served[-1] not in flood:
            add(int(served[-1].user.username[-1]))
    assert [job for job in served if job in flood] == flood


def test_a_small_rejudge_takes_turns_with_a_large_one(student, teacher, problem):
    problem.owner = teacher
    problem.save()
    *many, one = [judged(student, problem, "WA") for _ in range(9)]
    actions.rejudge(teacher, Submission.objects.exclude(pk=one.pk))
    actions.rejudge(teacher, Submission.objects.filter(pk=one.pk))
    assert list(iter(serve, None)) == [*many[:2], one, *many[2:]]


def test_all_that_a_sitter_sends_goes_first_and_a_withheld_one_tells_no_place(
    student, teacher, problem, add, languages_on_offer
):
    exam = make_contest(make_course(teacher, student), "exam", problem)
    start(student, exam)
    practice = add(0, Submission)
    program = {"problem": problem.slug, "language": "python", "source": "print(3)"}
    replies = [api_as(student).post(f"/api/v1/{kind}/", program).json() for kind in ("submissions", "trials", "runs")]
    assert replies[0]["withheld"]
    assert [reply["queue_place"] for reply in replies] == [None, 2, 3]
    assert api_as(practice.user).get(f"/api/v1/submissions/{practice.pk}/").json()["queue_place"] == 4
    assert [job.user for job in iter(serve, None)] == [student] * 3 + [practice.user]


def test_any_number_of_waiters_share_one_reading_of_the_queue(add, monkeypatch, django_assert_num_queries):
    jobs = [add(0) for _ in range(20)]
    monkeypatch.setattr(places, "FRESH_SECONDS", 3600)
    with django_assert_num_queries(1):
        assert [places.place_of(job) for job in jobs] == list(range(1, 21))
        assert [places.place_as_last_read(job) for job in jobs] == list(range(1, 21))
    assert places.place_of(late := add(1)) == 3
    assert places.place_as_last_read(late) is None
    places._stale_at = 0


def test_a_claim_reads_the_index_and_sorts_nothing(db):
    plan = Submission.objects.filter(status="queued", priority=LIVE).order_by("rank", "id")[:1].explain()
    assert "submission_queue" in plan
    assert "TEMP B-TREE" not in plan
    with connection.cursor() as cursor:
        assert cursor.execute("PRAGMA synchronous").fetchone() == (2,)  # FULL


class Shift:
    """A worker's choices, on a clock that the test sets."""

    def __init__(self, slots=4):
        self.now = 0
        self.chooser = Chooser(slots, lambda: self.now)

    def take(self, *classes):
        return self.chooser.take([Head(priority, JUDGE.kinds[0], 1) for priority in classes])

    def work(self, classes, job_seconds, jobs):
        for _ in range(jobs):
            self.chooser.give_back(head := self.take(*classes))
            self.now += job_seconds
            yield head.priority


@pytest.mark.parametrize("classes", [(SITTING, LIVE), (LIVE, BACKGROUND)])
@given(job_seconds=st.integers(1, 60))
def test_a_class_that_is_passed_over_gets_a_share_and_never_the_larger(classes, job_seconds):
    served = list(Shift().work(classes, job_seconds, 60))
    assert served[0] == classes[0]
    assert 60 // (PATIENCE_SECONDS + 2) <= served.count(classes[1]) <= 30


def test_background_work_never_starts_while_a_sitter_waits():
    assert BACKGROUND not in Shift().work(list(Priority), 30, 20)


def test_background_work_keeps_to_one_slot_until_an_exam_has_gone_quiet():
    shift = Shift()
    shift.take(SITTING)
    assert [bool(shift.take(BACKGROUND)) for _ in range(2)] == [True, False]
    shift.now = EXAM_SECONDS
    assert [bool(shift.take(BACKGROUND)) for _ in range(3)] == [True, True, False]
