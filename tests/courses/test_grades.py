from datetime import UTC, datetime, timedelta
from fractions import Fraction

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from contests.models import Contest
from contests.standpoint import seat_of
from judge.actions import rejudge
from judge.counting import ledger_of
from judge.models import Submission
from teaching.grades import grades_in
from teaching.grades.overriding import override
from teaching.grades.work import graded
from teaching.work.own_tasks import own_tasks
from tests.courses.building import HOUR, judged, make_contest, make_user, start

TICK = timedelta(microseconds=1)


def cell(contest, user, problem, **options):
    return grades_in(contest, **options)[user.pk].tasks[problem.pk]


def test_only_students_submissions_to_tasks_in_their_window_count(course, teacher, student, problem, make_problem):
    opens = datetime(2026, 3, 1, tzinfo=UTC)  # SQLite stores a whole second with no fraction
    work = make_contest(course, "homework", problem, opens_at=opens, due_at=opens + HOUR)
    last, first, tied = (judged(student, problem, "WA", work, at) for at in (work.due_at - TICK, opens, opens))
    for user, to, at in [
        (student, problem, opens - TICK),
        (student, problem, work.due_at),
        (student, make_problem("removed"), opens),
        (teacher, problem, opens),
        (make_user("left"), problem, opens),
    ]:
        judged(user, to, "AC", work, at)
    assert [(it.id, it.at) for it in ledger_of(work).attempts] == [(it.pk, it.created_at) for it in (first, tied, last)]


def test_a_personal_clock_and_handing_in_end_the_window(course, student, problem):
    exam, early = make_contest(course, "exam", problem, opens=-9, duration_minutes=60), make_user("early", course)
    start(student, exam, exam.opens_at + HOUR)
    start(early, exam, exam.opens_at, handed_in_at=exam.opens_at + HOUR / 2)
    counted = judged(student, problem, "AC", exam, exam.opens_at + 2 * HOUR - TICK)
    judged(student, problem, "WA", exam, exam.opens_at + 2 * HOUR)
    judged(early, problem, "AC", exam, exam.opens_at + HOUR / 2)
    assert [it.id for it in ledger_of(exam).attempts] == [counted.pk]


def test_an_open_contest_grades_those_who_took_part(teacher, student, problem):
    contest = make_contest(None, "contest", problem, owner=teacher)
    make_user("stranger")
    start(student, contest)
    judged(student, problem, "AC", contest)
    assert {user: it.total for user, it in grades_in(contest).items()} == {student.pk: 100}


@pytest.mark.parametrize("slip", ["CE", "RJ", "SE", ""])
def test_a_last_submission_that_never_ran_displaces_nothing(course, student, problem, slip):
    exam = make_contest(course, "exam", problem)
    judged(student, problem, "AC", exam)
    last_run = judged(student, problem, "WA", exam, score=40)
    judged(student, problem, slip, exam)
    found = cell(exam, student, problem)
    assert (found.points, found.submission, found.pending) == (40, last_run.pk, slip in ("SE", ""))


def test_the_list_of_tasks_agrees_with_the_grade_on_what_displaces_a_pass(course, student, problem):
    work = make_contest(course, "homework", problem, opens=-9, due=-1, counting="last", late_hours=9, late_percent=100)
    for verdict, at in [("AC", work.opens_at), ("CE", work.opens_at + HOUR), ("WA", work.due_at)]:
        judged(student, problem, verdict, work, at)
        assert cell(work, student, problem).points == 100
        assert [it.state for it in own_tasks(student, seat_of(student, work))] == ["solved"]


def test_an_extension_takes_the_penalty_away(course, student, problem):
    work = make_contest(course, "homework", problem, opens=-99, due=-30, late_hours=48, late_percent=10)
    judged(student, problem, "AC", work)
    assert (cell(work, student, problem).points, cell(work, student, problem).marks) == (80, ["2 days late"])
    work.participations.create(user=student, extra_minutes=31 * 60)
    assert (cell(work, student, problem).points, grades_in(work)[student.pk].marks) == (100, ["extension"])


def test_an_override_holds_through_a_rejudge_and_a_replay(course, teacher, student, problem):
    work = make_contest(course, "homework", problem)
    sent = judged(student, problem, "WA", work)
    override(teacher, work, student, problem, 70, "Right but for the last line")
    assert rejudge(teacher, Submission.objects.all()) == 1
    assert cell(work, student, problem).points == 70
    replayed = cell(work, student, problem, instead={sent.pk: ("AC", 100, 100, [])})
    assert (replayed.points, replayed.earned) == (70, 100)
    work.tasks.update(points=50)
    assert cell(work, student, problem).points == 50


RESULTS = st.one_of(
    st.sampled_from([("AC", 100, 100), ("AC", 0, 0), ("WA", 0, 0), ("CE", 0, 100), ("RJ", None, 100)]),
    st.sampled_from([("SE", None, 100), ("", None, 100)]),
    st.tuples(st.sampled_from(["WA", "TLE"]), st.integers(0, 7), st.just(8)),
)


@settings(max_examples=60, suppress_health_check=[HealthCheck.function_scoped_fixture])
@given(
    sent=st.lists(
        st.tuples(st.sampled_from([-1, 0, 23, 24, 47, 48, 72, 96]), RESULTS, st.none() | RESULTS), max_size=6
    ),
    counting=st.sampled_from(Contest.Counting.values),
    scoring=st.sampled_from(Contest.Scoring.values),
    percent=st.sampled_from([0, 25, 50, 100]),
)
def test_grades_agree_with_a_plain_model(course, student, problem, sent, counting, scoring, percent):
    rules = {"counting": counting, "scoring": scoring, "late_percent": percent, "late_hours": 72}
    work, instead, model = make_contest(course, "homework", problem, opens=0, due=24, **rules), {}, []
    for hour, (verdict, score, most), other in sent:
        pk = judged(student, problem, verdict, work, work.opens_at + hour * HOUR, score=score, max_score=most).pk
        if other:
            verdict, score, most, _ = instead[pk] = *other, []
        kept = max(0, 100 - hour // 24 * percent)
        share = Fraction(score or 0, most) if most and scoring == "ioi" else verdict == "AC"
        if 0 <= hour < 96:
            model.append((hour, pk, verdict, kept, share * kept))
    done = [it for it in sorted(model) if it[2] not in ("", "SE")]
    fair = [it for it in done if it[2] not in ("CE", "RJ") and it[3]] or done or [(0, None, "", 0, 0)]
    best = max(fair, key=lambda it: it[4])
    hour, pk, _, _, points = best if counting == "best" and best[4] else fair[-1]

    found = cell(work, student, problem, instead=instead)
    assert (found.submission, found.days_late, found.pending) == (pk, hour // 24, len(done) < len(model))
    assert found.points == pytest.approx(float(points), abs=0.0051)
    [(_, quick)], whole = graded([work], totals_only=True), grades_in(work)
    assert [(it.total, it.marks) for it in quick.values()] == [(it.total, it.marks) for it in whole.values()]
