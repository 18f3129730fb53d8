import io
import json
import zipfile

import pytest
from asgiref.sync import async_to_sync
from django.contrib.admin.models import LogEntry
from django.db import connection
from django.test import RequestFactory
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from accounts.models import User
from aiassist.models import Explanation, Hearing, Referral, Solve, Trace
from aiassist.visibility import basis_of
from judge.models import Run, Submission
from judge.reports import report_for
from ojsite.own_data import exporting, sections
from teaching.models import Comment
from teaching.models.changes import Change
from tests.courses.building import api_as, judged, make_contest, make_course, make_user, start

DELETE, PASSWORD = "/api/v1/me/delete/", {"password": "a long password"}
AS_STAFF, AUTHORING = "an act as staff, which is part of another's record", "a tool for a problem, which exports itself"
EXPORTED = {
    "judge.Submission.user": "submissions",
    "judge.Trial.user": "trials",
    "judge.Run.user": "runs",
    "aiassist.Explanation.user": "explanations",
    "aiassist.Inquiry.user": "explanations",
    "aiassist.Conversation.user": "conversations",
    "aiassist.Turn.user": "turns",
    "aiassist.Solve.user": "solves",
    "aiassist.AttemptInquiry.user": "solves",
    "aiassist.ProfileClearing.user": "learning_profile",
    "aiassist.DailyShare.user": "ai_use",
    "aiassist.EditorialReading.user": "editorials_read",
    "aiassist.DocumentReading.user": "document_readings",
    "aiassist.Plan.user": "plans",
    "aiassist.Appeal.user": "appeals",
    "teaching.Override.user": "grades",
    "teaching.Rating.user": "ratings",
    "contests.Membership.user": "memberships",
    "contests.Participation.user": "work",
    "contests.Clarification.asker": "clarifications",
    "socialaccount.SocialAccount.user": "account",
    "knox.AuthToken.user": "account",
}
LEFT_OUT = {
    "aiassist.Trace.user": "it holds a model's unfiltered replies, which the asker may not see",
    "aiassist.Document.owner": "a note that was written for others, and stays with the site",
    "contests.Invitation.user": "it is a key to the account, and the membership has the rest",
    "account.EmailAddress.user": "it is kept empty",
    "accounts.User_groups.user": "not used",
    "accounts.User_user_permissions.user": "not used",
    **dict.fromkeys(["problems.Problem.owner", "aiassist.Prompt.owner", "authoring.Draft.user"], AUTHORING),
    **{f"authoring.{job}.user": AUTHORING for job in ("CrossCheck", "Import", "Strength", "Verification")},
    **dict.fromkeys(["admin.LogEntry.user", "aiassist.Referral.answered_by", "contests.Contest.owner"], AS_STAFF),
    **dict.fromkeys(["contests.Participation.extended_by", "contests.Clarification.answered_by"], AS_STAFF),
    **dict.fromkeys(["teaching.Change.proposed_by", "teaching.Replay.user"], AS_STAFF),
    **dict.fromkeys(["teaching.SimilarityCheck.user", "aiassist.Gathering.user", "aiassist.Hearing.user"], AS_STAFF),
    **dict.fromkeys(["teaching.Comment.author", "teaching.Override.set_by"], AS_STAFF),
}


def relations():
    found = User._meta.get_fields(include_hidden=True)
    return {str(it.field): it for it in found if it.auto_created and not it.concrete}


def pieces_for(user):
    request = RequestFactory().post("/")
    request.user = user
    return exporting.archive(request, user)


def unpacked(pieces):
    with zipfile.ZipFile(io.BytesIO(b"".join(pieces))) as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


@pytest.fixture
def term(student, problem, make_problem):
    """Homework with all that a student can leave behind, an exam whose results are withheld, and a classmate."""
    teacher, classmate = make_user("lecturer", role="teacher"), make_user("classmate")
    course, asked = make_course(teacher, student, classmate), make_problem("asked")
    homework, exam = make_contest(course, "homework", problem), make_contest(course, "exam", asked, opens=-3, due=-1)
    for user in (student, classmate):
        start(user, exam, at=exam.opens_at)
        work = judged(user, problem, "WA", homework, source=f"# by {user} 你好\r\n")
        answer = judged(user, asked, "RE", exam, at=exam.opens_at, message="WITHHELD")
        for submission, text in ((work, f"Well tried, {user}"), (answer, "WITHHELD")):
            Comment.objects.create(submission=submission, text=text, author=teacher)
            submission.earlier_verdicts.create(verdict="TLE", max_score=100, reason=text, replaced_at=timezone.now())
            submission.appeals.create(user=user, grounds="Unfair", decision=text)
            basis = basis_of(submission, report_for(submission, user))
            Explanation.objects.create(user=user, submission=submission, basis=basis, summary=text, status="done")
        homework.clarifications.create(asker=user, question=f"From {user}", public=True)
        Run.objects.create(user=user, language="python", source="print()", stdin=f"of {user}")
        Solve.objects.create(user=user, problem=problem, level="full", text="WITHHELD", status="done")
        hint = Solve.objects.create(user=user, problem=problem, level="hint", text=f"For {user}", status="done")
        chat = user.conversations.create(title=f"Of {user}")
        turn = chat.turns.create(user=user, question=f"From {user}", text="WITHHELD", status="done", submission=answer)
        turn.problems.add(problem)
        Referral.objects.create(solve=hint, question=f"Why, asks {user}")
    return course


def test_every_relation_to_a_user_is_exported_or_left_out_for_a_reason():
    assert relations().keys() == EXPORTED.keys() | LEFT_OUT.keys()
    assert set(EXPORTED.values()) <= sections.ROWS.keys() | sections.SMALL.keys()
    assert {relations()[name].on_delete.__name__ for name in EXPORTED} == {"CASCADE"}


def test_an_export_holds_ones_own_data_and_nothing_withheld(term, student):
    files = unpacked(pieces_for(student))
    read = {name.removesuffix(".json"): json.loads(text) for name, text in files.items() if name.endswith(".json")}
    work, answer = read["submissions"]
    assert (work["verdict"], answer["verdict"], answer["withheld"]) == ("WA", None, True)
    assert files[f"sources/sum/{work['id']}.py"] == "# by student 你好\r\n"
    for name in {*sections.ROWS, "clarifications"} - {"submissions", "trials"}:
        assert len(read[name]) == 1, name
        assert "student" in files[f"{name}.json"], name
    assert sorted(it["withheld"] for it in read["grades"][0]["works"]) == [False, True]
    assert read["account"]["email"] == student.email
    assert len(read["memberships"]) == len(read["work"]) == 1
    for secret in ("WITHHELD", "classmate", "70001", student.password):
        assert secret not in "".join(files.values())


def test_more_submissions_take_no_more_queries(term, student, problem, monkeypatch):
    monkeypatch.setattr("contests.standpoint.FRESH_SECONDS", 600)

    def count():
        with CaptureQueriesContext(connection) as queries:
            unpacked(pieces_for(User.objects.get(pk=student.pk)))
        return len(queries)

    before = count()
    for _ in range(20):
        judged(student, problem, "AC", term.contests.get(kind="homework"))
    assert count() <= before + 2


def test_nothing_is_exported_or_deleted_while_sitting_even_by_a_download_begun_before(term, student, problem, client):
    under_way = pieces_for(student)
    start(student, make_contest(term, "exam", problem))
    assert [name for name, text in unpacked(under_way).items() if text.strip("[]\n")] == ["INCOMPLETE.txt"]
    assert api_as(student).post("/api/v1/me/export/").status_code == 403
    assert "while you sit" in api_as(student).post(DELETE, PASSWORD).text
    client.force_login(student)
    assert "while you sit" in client.post("/accounts/data/", follow=True).text
    assert "while you sit" in client.post("/accounts/delete/", PASSWORD).text


def test_both_doors_stream_a_zip_within_one_limit(transactional_db, rate_limits, client):
    async def read(reply):
        return [piece async for piece in reply.streaming_content]

    client.force_login(user := make_user("ada", time_zone="Asia/Shanghai"))
    for address in ["/accounts/data/"] * 3 + ["/api/v1/me/export/"] * 2:
        assert "+08:00" in unpacked(async_to_sync(read)(client.post(address)))["account.json"]
    assert api_as(user).post("/api/v1/me/export/").status_code == 429


def test_deleting_leaves_nothing_that_names_or_quotes_the_user(term, student, problem, client):
    student.username = "quitter"
    student.save()
    student.submission_set.update(source="# quitter")
    teacher, own = User.objects.get(username="lecturer"), student.submission_set.get(problem=problem)
    other = Submission.objects.filter(problem=problem).exclude(user=student).get()
    for job in (Explanation(user=teacher, submission=own), Hearing(user=teacher, appeal=own.appeals.get())):
        job.save()
        about = {"kind": job._meta.label_lower, "job_id": job.pk, "appeal": getattr(job, "appeal", None)}
        Trace.objects.create(**about, user=teacher, created_at=timezone.now())
    LogEntry.objects.log_actions(teacher.pk, [student], 2)
    moves = [{"submission": own.pk, "fault": "quitter"}, {"submission": other.pk}]
    replay = Change.objects.create(problem=problem, base={}, draft={}).replays.create(
        result={"moves": moves, "grades": [{"user": student.pk}]}
    )
    replay.reruns.create(members=[[own.pk, 0]], judging={"message": "quitter"})
    type(client)().post("/accounts/login/", {"login": "quitter", **PASSWORD})
    client.force_login(student)
    assert "teachers lose your grades" in client.get("/accounts/delete/").text
    assert "not your password" in client.post("/accounts/delete/", {"password": "wrong"}).text
    assert api_as(student).post(DELETE, {}).status_code == 400
    assert "Your account is deleted" in client.post("/accounts/delete/", PASSWORD, follow=True).text
    with connection.cursor() as cursor:
        for table in connection.introspection.table_names():
            cursor.execute(f'SELECT * FROM "{table}"')
            rows = cursor.fetchall()
            assert "quitter" not in repr(rows), table
            assert not (rows and table in ("django_session", "aiassist_trace")), table
    replay.refresh_from_db()
    assert replay.result == {"moves": moves[1:], "grades": []}
    assert Submission.objects.count() == 2


def test_nobody_leaves_a_site_a_problem_or_a_course_without_a_keeper(teacher, make_problem):
    teacher.is_superuser = True
    teacher.save()
    course, problem = make_course(teacher), make_problem(owner=teacher)
    assert len(api_as(teacher).post(DELETE, PASSWORD).json()["errors"]["non_field_errors"]) == 3
    problem.owner = make_user("heir", course, "teacher", is_superuser=True)
    problem.save()
    assert api_as(teacher).post(DELETE, PASSWORD).status_code == 204
    assert list(User.objects.all()) == [problem.owner]


def test_the_admin_cannot_delete_all_of_a_courses_teachers_at_once(client, db):
    course = make_course(make_user("one", role="teacher"))
    make_user("two", course, "teacher")
    chosen = {"action": "delete_selected", "post": "yes", "_selected_action": [it.pk for it in User.objects.all()]}
    client.force_login(make_user("root", is_superuser=True))
    assert client.post("/admin/accounts/user/", chosen).status_code == 403
    assert User.objects.count() == 3
