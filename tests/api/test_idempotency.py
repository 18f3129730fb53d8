"""A request that is sent again with its key makes no second submission."""

import threading
from concurrent.futures import ThreadPoolExecutor
from urllib.parse import quote

import pytest
from django.db import connection
from django.utils import timezone

from judge import actions
from judge.models import Submission
from tests.courses.building import api_as, make_contest, make_course, make_user, start

PROGRAM = {"problem": "sum", "language": "python", "source": "print(3)"}


def send(api, key="k", body=PROGRAM):
    return api.post("/api/v1/submissions/", body, headers={"Idempotency-Key": key})


@pytest.fixture
def ration_of_one(settings, monkeypatch):
    settings.OJ_RATE_LIMITS = True
    monkeypatch.setattr(actions, "UNFINISHED", 1)


def test_quotes_and_the_order_of_fields_do_not_matter_and_the_ration_is_not_asked(api, problem, ration_of_one):
    first, again = send(api, '"k"'), send(api, "k", dict(reversed(PROGRAM.items())))
    assert (again.status_code, again.json()["id"]) == (201, first.json()["id"])
    assert send(api, "another").status_code == 429


def test_a_key_is_for_one_request_of_one_user(api, problem):
    first = send(api).json()
    assert send(api, body=PROGRAM | {"source": "print(4)"}).status_code == 422
    assert send(api_as(make_user("other"))).json()["id"] != first["id"]
    assert Submission.objects.count() == 2


def test_a_page_submits_only_as_the_user_that_it_was_made_for(problem, languages_on_offer):
    def status_for(sender):
        return api.post("/api/v1/submissions/", PROGRAM, headers={"Assay-User": quote(sender)}).status_code

    api = api_as(make_user("李+雷"))
    assert (status_for("earlier"), Submission.objects.count()) == (401, 0)
    assert status_for("李+雷") == 201


def test_a_refused_request_does_not_use_up_its_key(api, problem):
    assert send(api, body=PROGRAM | {"source": "\0"}).status_code == 400
    assert send(api).status_code == 201


@pytest.mark.parametrize("key", ["", '""', '"k', "a,b", "a b", "é", "k" * 256, "k\0"])
def test_a_malformed_key_is_refused(api, problem, key):
    assert list(send(api, key).json()["errors"]) == ["Idempotency-Key"]
    assert not Submission.objects.exists()


def test_a_repeat_after_the_exam_gets_its_submission_with_the_result_withheld(api, student, teacher, make_problem):
    exam = make_contest(make_course(teacher, student), "exam", make_problem(published=False))
    sitting = start(student, exam)
    first = send(api).json()
    Submission.objects.update(status="done", verdict="AC")
    sitting.handed_in_at = timezone.now()
    sitting.save()
    assert send(api, "another").status_code in (400, 403)
    assert send(api).json() == first
    assert first["verdict"] is None


def test_a_key_does_not_open_an_earlier_solution_during_an_exam(api, student, teacher, problem):
    send(api)
    start(student, make_contest(make_course(teacher, student), "exam", problem))
    assert (send(api).status_code, Submission.objects.count()) == (403, 1)


@pytest.mark.django_db(transaction=True)
@pytest.mark.parametrize("rationed", [False, True])
def test_requests_that_arrive_together_get_one_submission(
    student, problem, languages_on_offer, ration_of_one, settings, monkeypatch, rationed
):
    settings.OJ_RATE_LIMITS = rationed
    together, submit = threading.Barrier(4), actions.submit
    monkeypatch.setattr(actions, "submit", lambda *args, **more: (together.wait(30), submit(*args, **more))[1])

    def request(_):
        try:
            return send(api_as(student)).json()["id"]
        finally:
            connection.close()

    with ThreadPoolExecutor(4) as threads:
        assert set(threads.map(request, range(4))) == {Submission.objects.get().pk}
