from ojsite.api.courses import work
from ojsite.api.courses.pacing import Pacer
from tests.courses.building import api_as, make_contest, make_course


def test_the_pause_grows_with_the_users_who_ask_and_ends_when_they_have_left():
    now = 0
    pacer = Pacer(lambda: now)
    assert {pacer.pause_seconds(1) for _ in range(1000)} == {0}
    pauses = [pacer.pause_seconds(user) for user in range(1, 3001)]
    assert (pauses[999], pauses[-1]) == (40, 60)
    now = 121
    assert pacer.pause_seconds(1) == 0


def test_a_pulse_tells_the_pause(student, teacher, problem, monkeypatch):
    monkeypatch.setattr(work, "PACER", pacer := Pacer())
    for user in range(-400, 0):
        pacer.pause_seconds(user)
    exam = make_contest(make_course(teacher, student), "exam", problem)
    assert api_as(student).get(f"/api/v1/contests/{exam.pk}/pulse/").json()["pause_seconds"] == 16
