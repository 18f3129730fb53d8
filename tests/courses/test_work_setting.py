from datetime import UTC, datetime, timedelta

import pytest
from django.utils import timezone

from contests.models import Contest
from contests.standpoint import seat_of
from problems.models import Problem
from tests.courses.building import HOUR, api_as, judged, make_contest, make_course, make_user, start

API = "/api/v1/contests/"
TIMES = {"opens_at": "2031-03-01T09:00:00Z", "due_at": "2031-03-01T12:00:00Z"}


@pytest.fixture
def course(teacher):
    return make_course(teacher)


@pytest.fixture
def create(teacher, course, problem):
    def post(kind, user=teacher, **fields):
        usual = {"course": course.pk, "kind": kind, "title": "Week 1", "tasks": [{"problem": "sum"}], **TIMES}
        return api_as(user).post(API, usual | fields)

    return post


@pytest.mark.parametrize(
    ("kind", "expected"),
    [
        ("homework", {"help_level": "hint", "counting": "best", "withholds_results": False, "practice": True}),
        ("exam", {"help_level": "none", "counting": "last", "withholds_results": True, "practice": False}),
        ("contest", {"help_level": "none", "scoring": "icpc", "weight": 0, "published": False}),
    ],
)
def test_each_kind_starts_from_its_own_defaults(create, teacher, kind, expected):
    made = create(kind).json()
    assert {name: made[name] for name in expected} == expected
    assert api_as(teacher).patch(f"{API}{made['id']}/", made).status_code == 200  # what was read can be sent back


@pytest.mark.parametrize(
    ("kind", "fields", "words"),
    [
        ("homework", {"due_at": TIMES["opens_at"]}, "due after it opens"),
        ("homework", {"due_at": "9999-12-31T23:00:00Z", "late_hours": 48}, "The year"),
        ("homework", {"late_percent": 10}, "needs some hours"),
        ("homework", {"weight": "nan"}, "number"),
        ("homework", {"title": "a\0"}, "Null characters"),
        ("homework", {"languages": ["cobol"]}, "unknown"),
        ("homework", {"languages": ["c"], "tasks": [{"problem": "snake"}]}, "any of the allowed languages"),
        ("homework", {"tasks": [{"problem": "empty"}]}, "has no tests"),
        ("homework", {"tasks": [{"problem": "sum"}] * 2}, "2 times"),
        ("homework", {"tasks": [{"problem": "sum"}] * 101}, "may be 100"),
        ("homework", {"tasks": [{"problem": "sum", "points": -1}]}, "Points must"),
        ("homework", {"tasks": [{"problem": "no such"}]}, "slug"),
        ("homework", {"tasks": [], "published": True}, "Add a problem"),
        ("homework", {"course": None}, "belong to a course"),
        ("exam", {"late_hours": 2}, "no such setting"),
        ("exam", {"rated": True}, "no such setting"),
        ("exam", {"duration_minutes": 181}, "clock is longer"),
        ("contest", {"freeze_minutes": 181}, "freeze is longer"),
        ("contest", {"counting": "last"}, "ICPC"),
    ],
)
def test_nonsense_is_refused_and_nothing_is_saved(create, make_problem, kind, fields, words):
    make_problem("snake", languages=["python"])
    make_problem("empty", samples=(), hidden=())
    reply = create(kind, **fields)
    assert (reply.status_code, Contest.objects.count()) == (400, 0)
    assert words in reply.json()["detail"]
    assert all(isinstance(message, str) for messages in reply.json()["errors"].values() for message in messages)


def test_only_teachers_set_work(create, course):
    users = [make_user("a", course, "assistant"), make_user("s", course), make_user("stranger", role="teacher")]
    assert [create("exam", user).status_code for user in users] == [403, 403, 404]
    assert [create("contest", user, course=None).status_code for user in users] == [403, 403, 201]


def test_a_problem_that_is_seen_through_other_work_can_be_kept_but_not_passed_on(
    create, course, teacher, problem, make_problem
):
    colleague = make_user("colleague", course, "teacher")
    secret = make_problem("secret", published=False, owner=colleague)
    exam = make_contest(course, "exam", secret, problem)
    assert secret.is_visible_to(teacher)
    assert "no problem 'secret'" in create("exam", tasks=[{"problem": "secret"}]).json()["detail"]
    row = exam.tasks.get(problem=secret).pk
    api_as(teacher).patch(f"{API}{exam.pk}/", {"tasks": [{"problem": "sum"}, {"problem": "secret", "points": 5}]})
    assert [(it.label, it.problem, it.points) for it in exam.tasks.all()] == [("A", problem, 100), ("B", secret, 5)]
    assert exam.tasks.get(problem=secret).pk == row


def test_the_teacher_is_told_which_problems_of_an_exam_can_be_read_beforehand(create):
    assert create("exam").json()["warnings"][0] == (
        "Anyone can read these beforehand, because they are published: A. Sum."
    )
    assert create("homework").json()["warnings"] == []


def test_the_form_has_its_kind_s_settings_and_reads_times_in_the_teacher_s_zone(
    client, settings, teacher, course, problem
):
    settings.TIME_ZONE = "Asia/Shanghai"
    client.force_login(teacher)
    address = f"/courses/{course.pk}/contests/new/?kind=exam"
    page = client.get(address)
    assert "Closes (Asia/Shanghai)" in page.text
    assert "duration_minutes" in page.text
    assert "late_hours" not in page.text
    typed = {"title": "Final", "opens_at": "2031-03-01T09:00", "counting": "last", "weight": 1}
    typed |= {"problem": "sum", "points": "7.5", "languages": ["c", "cpp"]}
    refused = client.post(address, typed | {"due_at": "2031-03-01T08:00"})
    assert "due after it opens" in refused.text
    assert refused.context["picker"]["rows"] == [("sum", "7.5")]
    client.post(address, typed | {"due_at": "2031-03-01T11:00"})
    exam = Contest.objects.get()
    assert (exam.opens_at, exam.languages) == (datetime(2031, 3, 1, 1, tzinfo=UTC), ["c", "cpp"])
    assert 'value="2031-03-01T11:00"' in client.get(f"/contests/{exam.pk}/edit/").text
    client.post(f"/contests/{exam.pk}/publish/")
    assert Contest.objects.get().published


def test_new_times_hold_at_once_but_never_put_a_start_before_the_opening(teacher, course, problem):
    student, exam = make_user("s", course), make_contest(course, "exam", problem, duration_minutes=30)
    started_at = start(student, exam, timezone.now() - 0.75 * HOUR).started_at
    problem.tests.all().delete()  # a broken problem must not stand in the way
    assert not seat_of(student, exam).is_open
    api_as(teacher).patch(f"{API}{exam.pk}/", {"duration_minutes": 60})
    assert seat_of(student, exam).window.due_at == started_at + timedelta(minutes=60)
    assert "started before" in api_as(teacher).patch(f"{API}{exam.pk}/", {"opens_at": timezone.now()}).json()["detail"]


def test_work_is_deleted_only_while_it_has_no_submissions(teacher, course, problem):
    used, unused = (make_contest(course, "homework", problem) for _ in range(2))
    judged(make_user("s", course), problem, "AC", used)
    assert [api_as(teacher).delete(f"{API}{it.pk}/").status_code for it in (used, unused)] == [400, 204]
    assert list(Contest.objects.all()) == [used]


def test_the_admin_refuses_to_delete_a_task_and_deletes_people(client, teacher, course, problem):
    student, contest = make_user("s", course), make_contest(course, "exam", problem, owner=teacher)
    client.force_login(make_user("root", is_superuser=True))
    assert "take it out first" in client.post(f"/admin/problems/problem/{problem.pk}/delete/", {"post": "yes"}).text
    start(student, contest, extra_minutes=5, extended_by=teacher)
    contest.clarifications.create(asker=student, question="?", answered_by=teacher)
    judged(student, problem, "AC", contest)
    make_user("successor", course, "teacher")
    for user in (teacher, student):
        assert client.post(f"/admin/accounts/user/{user.pk}/delete/", {"post": "yes"}).status_code == 302
    assert Problem.objects.exists()
    assert client.get(f"/contests/{contest.pk}/students/").status_code == 200


def test_hours_are_real_ones_on_the_night_that_the_clocks_go_forward(create, settings):
    settings.TIME_ZONE = "Europe/Berlin"
    create("homework", opens_at="2031-03-29T09:00", due_at="2031-03-29T23:00", late_hours=24)
    short = create("exam", opens_at="2031-03-30T01:30", due_at="2031-03-30T03:30", duration_minutes=90)
    assert "duration_minutes" in short.data["errors"]
    work = Contest.objects.get()
    assert work.ends_at == work.due_at + 24 * HOUR == datetime(2031, 3, 30, 22, tzinfo=UTC)


@pytest.mark.parametrize(("kind", "is_filled"), [("homework", True), ("exam", False), ("contest", False)])
def test_only_new_homework_is_offered_to_open_now(client, teacher, course, kind, is_filled):
    client.force_login(teacher)
    form = client.get(f"/courses/{course.pk}/contests/new/?kind={kind}").context["form"]
    assert (form["opens_at"].value() is not None) == is_filled
