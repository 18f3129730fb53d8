import pytest

from tests.courses.building import api_as, make_contest, make_course, make_user, start


@pytest.fixture
def course(db):
    return make_course(make_user("teacher", role="teacher"))


@pytest.fixture
def exam(course, make_problem):
    return make_contest(course, "exam", make_problem("secret", published=False))


@pytest.fixture
def asker(course, exam):
    start(asker := make_user("curious", course), exam)
    return asker


def post(user, contest, path="", **body):
    return api_as(user).post(f"/api/v1/contests/{contest.pk}/clarifications/{path}", body)


def read(user, contest):
    return api_as(user).get(f"/api/v1/contests/{contest.pk}/clarifications/").json()["results"]


def news(user, contest):
    return api_as(user).get(f"/api/v1/contests/{contest.pk}/pulse/").json()


def test_an_answer_reaches_the_asker_or_all_who_see_the_task_without_the_name(client, course, exam, assistant, asker):
    sitting, waiting = make_user("sitting", course), make_user("waiting", course)
    start(sitting, exam)
    question = post(asker, exam, question="Is n <b>0</b>?", problem="secret").json()["id"]
    assert (news(assistant, exam)["unanswered"], news(asker, exam)["unanswered"]) == (1, 0)
    assert post(asker, exam, f"{question}/answer/", answer="Yes").status_code == 403
    post(assistant, exam, f"{question}/answer/", answer="No")
    assert ([it["answer"] for it in news(asker, exam)["latest"]], read(sitting, exam)) == (["No"], [])
    post(assistant, exam, f"{question}/answer/", answer="Never", public=True)
    assert [(it["answer"], it["asker"], it["label"]) for it in read(sitting, exam)] == [("Never", None, "A")]
    assert read(waiting, exam) == news(waiting, exam)["latest"] == []
    assert read(assistant, exam)[0]["asker"] == "curious"
    client.force_login(sitting)
    page = client.get(f"/contests/{exam.pk}/clarifications/").text
    assert "Is n &lt;b&gt;" in page
    assert "curious" not in page


def test_a_general_announcement_reaches_those_who_have_not_started_until_it_is_withdrawn(
    client, course, exam, assistant
):
    waiting = make_user("waiting", course)
    assert post(waiting, exam, "announce/", text="Go home").status_code == 403
    assert post(waiting, exam, question="?", problem="secret").status_code == 400
    client.force_login(assistant)
    client.post(f"/contests/{exam.pk}/clarifications/", {"text": "Room 4"})
    (heard,) = news(waiting, exam)["latest"]
    assert heard["answer"] == "Room 4"
    assert client.get(f"/api/v1/contests/{exam.pk}/pulse/", {"after": heard["answered_at"]}).json()["latest"] == []
    client.post(f"/contests/{exam.pk}/clarifications/{heard['id']}/withdraw/")
    assert news(waiting, exam)["latest"] == []


def test_earlier_questions_are_no_place_for_notes(course, exam):
    student, homework = make_user("student", course), make_contest(course, "homework")
    for work in (exam, homework):
        assert post(student, work, question="def solve(): ...").status_code == 201
    start(student, exam)
    assert read(student, exam) == read(student, homework) == []


def test_questions_have_limits(settings, exam, asker):
    settings.OJ_RATE_LIMITS = True
    assert {post(asker, exam, question=text).status_code for text in (" ", "a" * 2001, "a\0")} == {400}
    assert [post(asker, exam, question="?").status_code for _ in range(6)] == [201] * 5 + [429]
