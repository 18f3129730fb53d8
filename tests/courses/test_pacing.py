import random

from ojsite.api.courses import work
from ojsite.api.courses.pacing import Pacer
from tests.courses.building import api_as, make_contest, make_course


def test_the_pause_grows_with_the_users_who_ask_and_ends_when_they_have_left():
    now = 0
    pacer = Pacer(lambda: now)
    assert {pacer.pause_seconds(1) for _ in range(1000)} == {0}
    random.seed(1)
    for users, least, most in [(1000, 20, 60), (3000, 30, 90)]:
        for user in range(1, users + 1):
            pacer.pause_seconds(user)
        assert {pacer.pause_seconds(1) for _ in range(3000)} == set(range(least, most + 1))
    now = 121
    assert pacer.pause_seconds(1) == 0


def test_a_pulse_tells_the_pause(student, teacher, problem, monkeypatch):
    monkeypatch.setattr(work, "PACER", pacer := Pacer())
    for user in range(-400, 0):
        pacer.pause_seconds(user)
    exam = make_contest(make_course(teacher, student), "exam", problem)
    assert 8 <= api_as(student).get(f"/api/v1/contests/{exam.pk}/pulse/").json()["pause_seconds"] <= 24
