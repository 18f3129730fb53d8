"""The one visibility rule, as courses and contests shape it."""

from datetime import timedelta

import pytest
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied, ValidationError
from django.utils import timezone

from aiassist.policy import offers
from contests.models import Contest
from contests.windows import window_of
from judge import actions
from judge.models import Submission
from problems.models import Problem
from tests.courses.building import HOUR, api_as, judged, make_contest, make_user, start


@pytest.fixture
def secret(make_problem, teacher):
    return make_problem("secret", published=False, owner=teacher)


def sees(user, problem):
    return problem in Problem.objects.visible_to(user)


@pytest.mark.parametrize(
    ("kind", "terms", "started", "visible"),
    [
        ("homework", {}, False, True),
        ("homework", {"published": False}, False, False),
        ("homework", {"opens": 1, "due": 2}, False, False),
        ("homework", {"opens": -2, "due": -1}, False, True),
        ("homework", {"opens": -2, "due": -1, "practice": False}, False, False),
        ("homework", {"opens": -2, "due": -1, "practice": False, "late_hours": 2}, False, True),
        ("exam", {}, False, False),
        ("exam", {}, True, True),
        ("exam", {"opens": -2, "due": -1, "practice": True}, True, False),
        ("exam", {"opens": -2, "due": -1, "practice": True, "released_at": timezone.now()}, True, True),
        ("contest", {"opens": -2, "due": -1}, False, True),
    ],
)
def test_a_contest_opens_its_problems_to_its_own_students(course, student, secret, kind, terms, started, visible):
    contest = make_contest(course, kind, secret, **terms)
    if started:
        start(student, contest, contest.opens_at)
    assert sees(student, secret) == visible
    assert sees(make_user("assistant", course, "assistant"), secret)
    assert not any(sees(user, secret) for user in (make_user("other"), make_user("t", role="teacher"), AnonymousUser()))


def test_practice_waits_until_the_last_extension_has_run_out(course, student, secret):
    contest = make_contest(course, "contest", secret, opens=-3, due=-1)
    extension = contest.participations.create(user=make_user("ill", course), due_at=timezone.now() + HOUR)
    assert not sees(student, secret)
    extension.due_at, extension.extended_by = None, secret.owner
    extension.save()
    assert sees(student, secret)


def test_a_personal_clock_ends_at_its_own_time_or_the_exam_s_whichever_is_first(course, student, secret):
    exam = make_contest(course, "exam", secret, opens=-3, due=1, duration_minutes=90)
    own = start(student, exam, exam.opens_at)
    assert window_of(exam, own).closes_at == exam.opens_at + timedelta(minutes=90)
    assert not sees(student, secret)
    own.started_at, own.extra_minutes = exam.due_at - HOUR, 10
    assert window_of(exam, own).closes_at == exam.due_at + timedelta(minutes=10)


@pytest.mark.parametrize(("hours_late", "share"), [(-0.01, 1), (0, 0.6), (23.9, 0.6), (24, 0.2), (48, 0)])
def test_each_late_day_that_is_begun_costs_its_share(course, hours_late, share):
    homework = make_contest(course, "homework", late_hours=72, late_percent=40)
    assert window_of(homework, None).share_kept(homework.due_at + hours_late * HOUR) == share


def test_work_for_a_course_is_seen_and_rejudged_by_its_staff_and_not_by_the_problem_s(
    course, teacher, student, problem
):
    work, practice = (
        judged(student, problem, "WA", make_contest(course, "homework", problem)),
        judged(student, problem, "AC"),
    )
    stranger, assistant = make_user("stranger", role="teacher"), make_user("assistant", course, "assistant")
    assert [
        set(Submission.objects.visible_to(it)) for it in (teacher, assistant, stranger, make_user("peer", course))
    ] == [
        {work, practice},
        {work},
        {practice},
        set(),
    ]
    only_work = Submission.objects.filter(pk=work.pk)
    assert [actions.rejudge(it, only_work) for it in (student, assistant, stranger, teacher)] == [0, 0, 0, 1]


@pytest.mark.usefixtures("languages_on_offer")
class TestHandingIn:
    def test_the_strictest_open_work_gets_the_submission(self, course, student, problem):
        homework, exam = make_contest(course, "homework", problem), make_contest(course, "exam", problem)
        start(student, exam)
        assert actions.submit(student, problem, "python", "1", contest=homework).contest == exam

    def test_a_student_chooses_between_two_homeworks(self, course, student, problem):
        sooner, later = (make_contest(course, "homework", problem, due=due) for due in (1, 5))
        assert actions.submit(student, problem, "python", "1").contest == sooner
        assert actions.submit(student, problem, "python", "1", contest=later).contest == later

    def test_only_the_allowed_languages_are_taken(self, course, student, problem):
        make_contest(course, "homework", problem, languages=["c"])
        with pytest.raises(ValidationError, match="does not allow Python"):
            actions.submit(student, problem, "python", "1")

    def test_a_published_problem_is_no_way_around_an_exam(self, course, student, problem):
        exam = make_contest(course, "exam", problem)
        with pytest.raises(PermissionDenied, match="Start that first"):
            actions.submit(student, problem, "python", "1")
        start(student, exam, handed_in_at=timezone.now())
        with pytest.raises(PermissionDenied, match="released"):
            actions.submit(student, problem, "python", "1")


def test_a_withheld_result_reads_the_same_whatever_it_is(course, student, problem):
    exam, api, answers = make_contest(course, "exam", problem, opens=-2, due=-1), api_as(student), []
    submission = judged(student, problem, "", exam)
    paths = [
        f"submissions/{submission.pk}/?wait=true",
        "problems/",
        "topics/",
        f"submissions/{submission.pk}/explanation/",
    ]
    paths += [f"submissions/?{query}" for query in ("", "verdict=AC", "verdict=WA", "status=queued", "status=done")]
    for fields in (
        {"status": "queued"},
        {"verdict": "AC", "score": 100, "time_ms": 5, "memory_kb": 9},
        {"verdict": "WA"},
    ):
        Submission.objects.update(**{"status": "done"} | fields)
        answers.append([api.get(f"/api/v1/{path}").json() for path in paths])
    assert answers[0] == answers[1] == answers[2]
    assert answers[0][0]["withheld"]
    course.memberships.filter(user=student).delete()
    assert api.get(f"/api/v1/{paths[0]}").json()["verdict"] is None
    Contest.objects.update(released_at=timezone.now())
    assert api.get(f"/api/v1/{paths[0]}").json()["verdict"] == "WA"


def test_whoever_sits_an_exam_has_no_ai_and_no_earlier_solutions(course, student, problem, secret):
    earlier = judged(student, problem, "AC")
    own = start(student, make_contest(course, "exam", secret))
    assert not offers(student, problem).explanation
    assert api_as(student).get(f"/api/v1/submissions/{earlier.pk}/").status_code == 404
    own.handed_in_at = timezone.now()
    own.save()
    assert offers(student, problem).explanation
    assert api_as(student).get(f"/api/v1/submissions/{earlier.pk}/").status_code == 200


def test_a_problem_follows_the_strictest_work_until_that_has_closed_for_everyone(course, student, problem):
    stranger, homework = make_user("stranger"), make_contest(course, "homework", problem, opens=-3, due=-1)
    assert offers(stranger, problem).levels == ["hint", "explain", "full"]
    homework.participations.create(user=student, extra_minutes=120)
    assert offers(stranger, problem).levels == ["hint"]
    make_contest(course, "exam", problem, opens=24, due=26)
    assert not offers(stranger, problem).explanation
