from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from contests.models import Contest
from contests.standpoint import seat_of
from judge import actions, intake
from problems import store
from tests.courses.building import HOUR, api_as, judged, make_contest, make_course, make_user, start

pytestmark = pytest.mark.usefixtures("languages_on_offer")
PROGRAM = {"problem": "secret", "language": "python", "source": "print(3)"}


@pytest.fixture
def course(teacher):
    return make_course(teacher)


@pytest.fixture
def student(course):
    return make_user("student", course)


@pytest.fixture
def secret(make_problem, teacher):
    secret = make_problem("secret", published=False, owner=teacher, difficulty="hard")
    secret.tags.create(topic="binary search")
    return secret


@pytest.fixture
def exam(course, secret):
    return make_contest(course, "exam", secret, duration_minutes=30)


def at(contest, path=""):
    return f"/api/v1/contests/{contest.pk}/{path}"


def test_starting_or_handing_in_twice_changes_nothing(student, exam):
    api = api_as(student)
    assert (api.get(at(exam)).json()["tasks"], api.post(at(exam, "hand-in/")).status_code) == ([], 400)
    first, second = (api.post(at(exam, "start/")).json() for _ in range(2))
    assert first["seat"]["started_at"] == second["seat"]["started_at"]
    assert first["tasks"][0]["problem"] == "secret"
    first, second, _ = (api.post(at(exam, path)).json()["seat"] for path in ("hand-in/", "hand-in/", "start/"))
    assert (first["handed_in_at"], seat_of(student, exam).phase) == (second["handed_in_at"], "handed_in")


def test_work_is_started_only_by_students_in_time_and_not_during_an_exam(course, teacher, student, secret, exam):
    others = [make_contest(course, "exam", secret, **times) for times in ({"opens": 1, "due": 2}, {"due": -0.5})]
    assert [api_as(student).post(at(it, "start/")).status_code for it in others] == [400, 400]
    assert api_as(teacher).post(at(exam, "start/")).status_code == 403
    start(student, exam)
    assert "Hand in “Exam” first" in api_as(student).post(at(make_contest(None, "contest"), "start/")).json()["detail"]


def test_a_submission_that_was_let_in_counts_however_long_saving_it_takes(monkeypatch, course, student, problem):
    homework = make_contest(course, "homework", problem)

    def as_the_bell_rings(source):
        Contest.objects.update(due_at=timezone.now())
        return source

    monkeypatch.setattr(intake, "clean_source", as_the_bell_rings)
    submission = actions.submit(student, problem, "python", "1")
    assert seat_of(student, homework).window.counts(submission.created_at)


def test_a_submission_after_the_bell_is_refused_and_not_quietly_taken_as_practice(course, student, problem):
    contest = make_contest(course, "contest", problem, duration_minutes=30)
    start(student, contest, timezone.now() - 0.6 * HOUR)
    reply = api_as(student).post("/api/v1/submissions/", PROGRAM | {"problem": "sum", "contest": contest.pk})
    assert reply.status_code == 403
    assert "has closed for you" in reply.json()["detail"]


def test_practice_in_another_language_cannot_come_to_count(course, student, problem):
    homework = make_contest(course, "homework", problem, due=-0.5, languages=["c"])
    assert [actions.submit(student, problem, it, "1").contest for it in ("python", "c")] == [None, homework]


def test_an_extension_is_recorded_holds_at_once_and_can_be_taken_back(teacher, course, student, secret):
    homework = make_contest(course, "homework", secret, due=-0.5)
    api, address = api_as(teacher), at(homework, f"students/{student.pk}/extension/")
    row = api.put(address, {"due_at": timezone.now() + HOUR, "reason": "Ill"}).json()
    assert (row["extension"]["extended_by"], row["extension"]["reason"]) == ("teacher", "Ill")
    assert seat_of(student, homework).is_open
    assert not seat_of(teacher, homework).is_over
    api.patch(at(homework), {"due_at": timezone.now() + 5 * HOUR})
    assert seat_of(student, homework).window.due_at == Contest.objects.get().due_at  # it never shortens
    api.patch(at(homework), {"due_at": homework.due_at})
    assert api.delete(address).status_code == 204
    assert not seat_of(student, homework).is_open
    assert seat_of(teacher, homework).is_over


@pytest.mark.parametrize(
    "given",
    [
        {},
        {"extra_minutes": -1},
        {"extra_minutes": 10**30},
        {"due_at": "2001-01-01T00:00Z"},
        {"due_at": "9999-12-31T23:59Z"},
    ],
)
def test_an_extension_that_makes_no_sense_is_refused(teacher, student, exam, given):
    reply = api_as(teacher).put(at(exam, f"students/{student.pk}/extension/"), given | {"reason": "Ill"})
    assert (reply.status_code, exam.participations.count()) == (400, 0)


def test_assistants_see_who_sits_and_change_nothing(course, student, exam):
    assistant = api_as(make_user("assistant", course, "assistant"))
    assert [row["seat"]["phase"] for row in assistant.get(at(exam, "students/")).json()["results"]] == ["ready"]
    tries = [assistant.post(at(exam, path)) for path in ("release/", f"students/{student.pk}/go-on/")]
    tries += [assistant.patch(at(exam), {}), assistant.delete(at(exam)), api_as(student).get(at(exam, "students/"))]
    assert {reply.status_code for reply in tries} == {403}


def test_whoever_handed_in_by_mistake_goes_on_while_time_is_left(client, teacher, student, exam):
    start(student, exam, timezone.now() - 0.6 * HOUR, handed_in_at=timezone.now() - 0.5 * HOUR)
    client.force_login(teacher)
    page = f"/contests/{exam.pk}/students/"
    assert "Give an extension first" in client.post(f"{page}{student.pk}/go-on/", follow=True).text
    assert (
        "+20 min" in client.post(page, {"student": student.pk, "extra_minutes": 20, "reason": "Slip"}, follow=True).text
    )
    client.post(f"{page}{student.pk}/go-on/")
    assert seat_of(student, exam).is_sitting


def test_a_task_s_state_is_withheld_until_a_release_which_warns_while_someone_sits(teacher, student, secret, exam):
    start(student, exam)
    for verdict in ("AC", "WA", "SE"):
        judged(student, secret, verdict, exam)

    def state():
        return api_as(student).get(at(exam)).json()["tasks"][0]["state"]

    assert "1 student can still submit" in api_as(teacher).post(at(exam, "release/")).json()["detail"]
    assert state() == "handed_in"
    api_as(teacher).post(at(exam, "release/"), {"anyway": True})
    assert state() == "tried"  # the last counts, and a system error is none
    api_as(teacher).delete(at(exam, "release/"))
    assert state() == "handed_in"


def test_a_task_shows_no_topic_difficulty_or_draft_mark_to_whoever_sits(client, student, exam):
    start(student, exam)
    client.force_login(student)
    for address in ("/", "/problems/secret/", "/api/v1/problems/", "/api/v1/problems/secret/"):
        text = client.get(address).text
        assert "Secret" in text
        assert not [it for it in ("binary search", "difficulty hard", ':"hard"', "tag draft") if it in text]
    for query in ("topic=binary search", "search=binary search", "difficulty=hard"):
        assert "Secret" not in client.get(f"/?{query}").text + client.get(f"/api/v1/problems/?{query}").text


def test_the_problem_tells_its_work_s_languages_help_and_penalty(client, course, student, secret):
    late = make_contest(course, "homework", secret, opens=-50, due=-25, late_hours=48, late_percent=10, languages=["c"])
    other = make_contest(course, "homework", secret, due=100, languages=["python"], title="Later")
    client.force_login(student)
    page = client.get("/problems/secret/?contest=nonsense")
    assert page.context["data"]["work"]["id"] == late.pk
    assert f'href="?contest={other.pk}"' in page.text
    assert [language.id for language in page.context["languages"]] == ["c"]
    assert "loses 20%" in client.get(at(late, "pulse/")).json()["seat"]["words"]
    told = client.get(f"/api/v1/problems/secret/?contest={other.pk}").json()
    assert (told["contest"], told["languages"], told["help_level"]) == (other.pk, ["python", "pypy"], "hint")


def test_samples_runs_and_attachments_open_and_close_with_the_exam(client, teacher, student, secret, exam):
    secret.attachments.create(name="a.png", content_hash=store.put([b"x"]))
    client.force_login(student)

    def replies():
        jobs = [api_as(student).post(f"/api/v1/{kind}/", PROGRAM) for kind in ("trials", "runs")]
        return [reply.status_code for reply in (*jobs, client.head("/problems/secret/files/a.png"))]

    assert replies() == [400, 400, 404]
    start(student, exam)
    assert replies() == [201, 201, 200]
    assert api_as(teacher).get(f"/api/v1/trials/{secret.trials.get().pk}/").status_code == 404
    exam.participations.update(started_at=timezone.now() - timedelta(minutes=31))
    assert replies() == [400, 400, 404]


def test_a_visitor_sees_the_open_contests_alone(client, problem, exam):
    shown = make_contest(None, "contest", problem, title="Open round")
    make_contest(None, "contest", problem, title="Unready", published=False)
    assert [row["id"] for row in client.get("/api/v1/contests/").json()["results"]] == [shown.pk]
    assert "Open round" in (text := client.get("/contests/").text)
    assert "Unready" not in text
    assert "to take part" in client.get(f"/contests/{shown.pk}/").text
    hidden = [f"/contests/{exam.pk}/", at(exam, "pulse/"), at(exam, "clarifications/"), f"/contests/{'9' * 30}/"]
    assert {client.get(address).status_code for address in hidden} == {404}


def test_queries_do_not_grow_with_students_tasks_or_questions(client, teacher, course, make_problem, exam):
    client.force_login(teacher)
    addresses = [f"/contests/{exam.pk}/{part}" for part in ("", "students/", "clarifications/", "edit/")]
    addresses += [at(exam, part) for part in ("", "students/", "clarifications/", "pulse/")] + ["/api/v1/contests/"]

    def queries_with(names):
        for name in names:
            start(student := make_user(name, course), exam, extra_minutes=5, extended_by=teacher)
            task = exam.tasks.create(problem=make_problem(name))
            exam.clarifications.create(task=task, asker=student, answered_by=teacher, answered_at=timezone.now())
            make_contest(course, "homework")
        with CaptureQueriesContext(connection) as queries:
            assert {client.get(address).status_code for address in addresses} == {200}
        return len(queries)

    assert queries_with("a") == queries_with("bcd")
