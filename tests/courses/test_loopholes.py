"""Ways around the visibility rule and the help rule, each of which is closed."""

from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied, ValidationError
from django.utils import timezone

from aiassist import drafts, referring
from aiassist.models import Referral, Solve, Trace
from aiassist.policy import offers
from aiassist.usage import users_seen_by
from contests import sitting
from contests.copying import copy_course
from contests.handing_in import seat_for
from contests.models import Contest
from judge import actions
from judge.models import Submission
from ojsite.own_data.deleting import refusals_for
from teaching.work.setting import create_work, warnings_of
from tests.courses.building import HOUR, judged, make_contest, make_course, make_user, start

pytestmark = pytest.mark.usefixtures("languages_on_offer")


@pytest.fixture
def colleague(db):
    return make_user("colleague", role="teacher")


def test_a_contest_with_the_same_problem_gives_no_verdicts_during_an_exam(course, student, problem):
    contest, exam = make_contest(None, "contest", problem), make_contest(course, "exam", problem)
    for work in (contest, exam):
        sitting.start(student, work)
    assert actions.submit(student, problem, "python", "1", contest=contest).contest == exam


def test_withheld_homework_takes_the_answers_meant_for_its_own_course_alone(course, colleague, student, problem):
    withheld = make_contest(course, "homework", problem, withholds_results=True, due=3)
    beside = make_contest(course, "homework", problem)
    elsewhere = make_contest(make_course(colleague, student), "homework", problem, due=5)
    went_to = [seat_for(student, problem, wanted).contest for wanted in (None, beside, elsewhere)]
    assert went_to == [withheld, withheld, elsewhere]


def test_a_submission_that_handing_in_has_overtaken_is_refused(course, student, problem, monkeypatch):
    own = start(student, make_contest(course, "exam", problem))
    seat = seat_for(student, problem)
    own.handed_in_at = seat.now
    own.save()
    monkeypatch.setattr(actions, "seat_for", lambda *_: seat)
    with pytest.raises(PermissionDenied, match="was not submitted"):
        actions.submit(student, problem, "python", "1")
    assert not Submission.objects.exists()


def test_no_repair_judges_a_program_whose_result_is_withheld(course, student, problem):
    exam = make_contest(course, "exam", problem, opens=-2, due=-1)
    judged(student, problem, "WA", exam)
    assert offers(student, problem).levels == ["hint", "explain"]
    Contest.objects.update(released_at=timezone.now())
    assert "full" in offers(student, problem).levels
    make_contest(course, "homework", problem, withholds_results=True, help_level="full")
    assert "full" not in offers(student, problem).levels


def test_a_teacher_who_sits_an_exam_gets_no_model_s_solution_by_a_teacher_s_tools(course, colleague, problem, settings):
    settings.OJ_LLM_SERVERS = [{"base_url": "http://model.invalid", "model": "model", "api_key": ""}]
    Trace.objects.create(kind="aiassist.solve", job_id=1, user=colleague, problem=problem, created_at=timezone.now())
    course.memberships.create(user=colleague)
    assert Trace.objects.visible_to(colleague)
    start(colleague, make_contest(course, "exam", problem))
    assert not Trace.objects.visible_to(colleague)
    with pytest.raises(PermissionDenied, match="while you sit"):
        drafts.draft(colleague, problem, "python")


def test_an_exam_takes_help_away_from_its_draft_on(course, student, problem):
    make_contest(course, "exam", problem, published=False, opens=24, due=26)
    assert not offers(student, problem).levels


@pytest.mark.parametrize(("in_course", "days"), [(False, 31), (True, 366)])
def test_no_work_runs_for_ever(course, teacher, in_course, days):
    now, place = timezone.now(), course if in_course else None
    create_work(teacher, place, "contest", title="Long", opens_at=now, due_at=now + timedelta(days))
    with pytest.raises(ValidationError, match=f"{days} days at most"):
        create_work(teacher, place, "contest", title="Endless", opens_at=now, due_at=now + timedelta(days) + HOUR)


def test_a_teacher_is_told_who_else_can_reach_an_exam_s_problems(teacher, colleague, problem, make_problem):
    own = make_problem("own", published=False, owner=teacher)
    make_contest(make_course(colleague), "homework", own)
    told = " ".join(warnings_of(make_contest(make_course(teacher, join_code="CODE"), "exam", problem, own)))
    for words in ("tells which they are", "before this one ends: B. Own.", "change these: A. Sum.", "join code"):
        assert words in told


def test_whoever_has_read_an_exam_keeps_their_account_until_it_is_over(course, student, problem):
    exam = make_contest(course, "exam", problem, opens=-2)
    start(student, exam, exam.opens_at, handed_in_at=timezone.now())
    assert "over for everyone" in refusals_for(student)[0]
    exam.due_at = timezone.now()
    exam.save()
    assert not refusals_for(student)


def test_a_copy_leaves_out_a_colleague_s_unpublished_problem(course, teacher, colleague, problem, make_problem, client):
    make_contest(course, "exam", make_problem("lent", published=False, owner=colleague), problem)
    client.force_login(teacher)
    page = client.post(f"/courses/{course.pk}/settings/copy/", {"name": "B", "first_day": "2040-02-01"}, follow=True)
    twin = Contest.objects.exclude(course=course).get()
    assert ([str(it) for it in twin.tasks.all()], twin.published) == (["A. Sum"], False)
    assert "Exam: A. Lent." in page.text
    course.memberships.create(user=colleague, role="teacher")
    whole = copy_course(colleague, course, "C", first_day=timezone.localdate()).contests.get()
    assert (whole.tasks.count(), whole.published) == (2, True)


def test_help_with_homework_is_for_its_staff_to_see(course, teacher, colleague, student, make_problem):
    problem, assistant = make_problem(owner=colleague), make_user("assistant", course, "assistant")
    judged(student, problem, "WA", make_contest(course, "homework", problem, help_level="full"))
    asked = {"problem": problem, "language": "python", "level": "full", "status": "done"}
    stranger = make_user("stranger")
    work, practice = (referring.refer(it, Solve.objects.create(user=it, **asked), "Why?") for it in (student, stranger))
    seen = [list(Referral.objects.answerable_by(it)) for it in (teacher, assistant, colleague)]
    assert seen == [[work], [work], [practice]]
    assert set(users_seen_by(teacher)) == {teacher, assistant, student}
    assert set(users_seen_by(colleague)) == {colleague, stranger}
    start(assistant, make_contest(None, "contest", problem))
    assert not Referral.objects.visible_to(assistant)
