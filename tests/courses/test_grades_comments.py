import json
import re

import pytest
from django.utils import timezone

from teaching.comments import add_comment
from teaching.grades.overriding import excuse
from teaching.models import Comment
from tests.courses.building import api_as, judged, make_contest, make_user, start

API = "/api/v1/comments/"


@pytest.fixture
def work(course, problem):
    return make_contest(course, "homework", problem)


@pytest.fixture
def sent(work, student, problem):
    return judged(student, problem, "WA", work)


def test_the_student_is_told_of_a_comment_until_they_have_read_it(client, sent, student, assistant):
    client.force_login(assistant)
    for _ in range(2):
        client.post(f"/submissions/{sent.pk}/comments/", {"line": "1", "text": "  <script>x</script>\r\nWhy?\r\n"})
    comment = Comment.objects.get()
    assert (comment.line, comment.text) == (1, "  <script>x</script>\nWhy?")
    assert api_as(assistant).post(f"{API}read/", {"submission": sent.pk}).json() == {"read": 0}
    client.force_login(student)
    assert "&lt;script&gt;x" in client.get(f"/submissions/{sent.pk}/").text
    assert "1 new comment" in client.get("/submissions/").text
    api_as(student).post(f"{API}read/", {"submission": sent.pk})
    assert "1 comment" in client.get("/submissions/").text
    api_as(assistant).patch(f"{API}{comment.pk}/", {"text": "Why not?"})
    assert [it["text"] for it in api_as(student).get(f"{API}?unread=true").json()["results"]] == ["Why not?"]


def test_who_may_write_edit_and_delete(course, sent, teacher, student, assistant, problem):
    def statuses(user):
        api, one = api_as(user), f"{API}{add_comment(assistant, sent, 'Look').pk}/"
        new = api.post(API, {"submission": sent.pk, "text": "Mine"})
        return [it.status_code for it in (new, api.get(one), api.patch(one, {"text": "Edited"}), api.delete(one))]

    problem.owner = author = make_user("author", role="teacher")
    problem.save()
    assert statuses(author) == statuses(make_user("classmate", course)) == [404] * 4
    assert statuses(student) == [403, 200, 403, 403]
    assert statuses(make_user("second", course, "assistant")) == [201, 200, 403, 403]
    assert statuses(teacher) == [201, 200, 403, 204]
    assert statuses(assistant) == [201, 200, 200, 204]
    assert add_comment(author, judged(student, problem, "WA"), "On practice").pk


def test_comments_are_withheld_with_the_result_and_during_an_exam(client, course, sent, teacher, student, problem):
    def seen():
        pages = "".join(client.get(f"/submissions/{it}").text for it in ("", f"{answer.pk}/"))
        return (
            [it["text"] for it in api_as(student).get(API).json()["results"]],
            "new comment" in pages,
            "Exam!" in pages,
        )

    client.force_login(student)
    add_comment(teacher, sent, "Homework!")
    own = start(student, exam := make_contest(course, "exam", problem))
    add_comment(teacher, answer := judged(student, problem, "WA", exam), "Exam!")
    assert seen() == ([], False, False)
    own.handed_in_at = timezone.now()
    own.save()
    assert seen() == (["Homework!"], True, False)
    exam.released_at = timezone.now()
    exam.save()
    assert seen() == (["Homework!", "Exam!"], True, True)


def test_a_bad_comment_is_refused_and_its_text_is_kept(client, monkeypatch, sent, teacher):
    client.force_login(teacher)
    for bad in [{"line": 0}, {"line": 3}, {"line": "9" * 30}, {"text": " \n"}, {"text": "\0"}, {"text": "x" * 10_001}]:
        given = {"submission": sent.pk, "text": "Kept for me"} | bad
        page = client.post(f"/submissions/{sent.pk}/comments/", given)
        assert page.status_code == api_as(teacher).post(API, given).status_code == 400
        assert given["text"] in page.text
    half_a_pair = json.dumps({"submission": sent.pk, "text": "\ud800"})
    assert api_as(teacher).post(API, half_a_pair, content_type="application/json").status_code == 400
    assert not Comment.objects.exists()
    monkeypatch.setattr("teaching.comments.MOST_ON_A_SUBMISSION", 1)
    replies = [api_as(teacher).post(API, {"submission": sent.pk, "text": text}) for text in "aab"]
    assert [it.status_code for it in replies] == [201, 201, 400]


def test_an_assistant_filters_submissions_by_user_and_work(client, course, work, sent, assistant, student, problem):
    judged(make_user("other", course), problem, "AC", work)
    judged(student, problem, "AC", make_contest(course, "homework", problem))
    client.force_login(assistant)
    page = client.get("/submissions/", {"user": "student", "contest": work.pk}).text
    assert re.findall(r'href="/submissions/(\d+)/"', page) == [str(sent.pk)]
    assert 'name="user"' in page
    assert f'<option value="{work.pk}" selected>' in page


def failing_at(number, verdict="WA", **more):
    result = {"sample": False, "time_ms": 1, "memory_kb": 1}
    return [result | {"verdict": "AC"}] * (number - 1) + [result | {"verdict": verdict} | more]


def insight(user, work):
    return api_as(user).get(f"/api/v1/contests/{work.pk}/insight/sum/").json()


def test_students_are_sorted_by_how_they_get_on(course, work, teacher, problem):
    tries = {"stuck": "WA CE TLE SE", "unlucky": "WA SE SE", "passed": "WA WA AC WA", "excused": "WA WA WA"}
    for name, verdicts in tries.items():
        user = make_user(name, course)
        for verdict in verdicts.split():
            judged(user, problem, verdict, work)
    excuse(teacher, work, user, "Ill")
    found = insight(teacher, work)
    assert [(it["user"], it["tries"], it["verdict"]) for it in found["stuck"]] == [("stuck", 3, "TLE")]
    assert [it["user"] for it in found["trying"]] == ["unlucky"]
    assert (found["passed"], found["not_begun"]) == (["passed"], ["student"])
    work.counting = "last"
    work.save()
    assert insight(teacher, work)["passed"] == []


def test_clusters_follow_the_failure_and_hold_no_hidden_data(client, course, work, assistant, problem):
    secret = dict.fromkeys(["stdout", "stderr", "note", "remark"], "70001")
    for name, verdict, fields in [
        ("a", "WA", {"results": failing_at(2, **secret), "problem_version": "old"}),
        *((name, "WA", {"results": failing_at(2, **secret), "problem_version": "new"}) for name in "bcd"),
        ("e", "WA", {"results": failing_at(3), "problem_version": "new"}),
        ("f", "RE", {"results": failing_at(2, "RE", exception="IndexError"), "problem_version": "new"}),
        ("g", "CE", {"language": "cpp", "message": "main.cpp:3:1: error: 'n' was not declared\nerror: more"}),
        ("h", "CE", {"language": "cpp", "message": "main.cpp:9:4: error: 'total' was not declared"}),
        ("i", "CE", {"language": "cpp", "message": "main.cpp:9:4: error: expected ';'"}),
    ]:
        judged(user := make_user(name, course), problem, "TLE", work, results=failing_at(1, "TLE"))
        judged(user, problem, verdict, work, finished_at=timezone.now(), **fields)
    found = {"".join(it["user"] for it in one["members"]): one for one in insight(assistant, work)["clusters"]}
    assert list(found) == ["bcd", "gh", "i", "f", "a", "e"]
    assert found["bcd"]["failures"] == [{"number": 2, "verdict": "WA", "exception": "", "sample": False}]
    assert (found["gh"]["error"], found["i"]["error"]) == ("'…' was not declared", "expected ';'")
    assert [names for names, it in found.items() if it["earlier_tests"]] == ["a"]
    client.force_login(assistant)
    page = client.get(f"/contests/{work.pk}/insight/sum/").text
    assert "(IndexError) on test 2" in page
    assert "70001" not in page


def test_a_comment_reaches_the_cluster_that_was_shown_once(client, course, work, sent, assistant, student, problem):
    second, address = judged(make_user("second", course), problem, "WA", work), f"/contests/{work.pk}/insight/sum/"
    client.force_login(assistant)
    [shown] = re.findall(r'name="submissions" value="([^"]*)"', client.get(address).text)
    judged(make_user("latecomer", course), problem, "WA", work)
    judged(student, problem, "WA", work)
    for _ in range(2):
        assert client.post(address, {"submissions": shown, "text": "Mind the zero"}).status_code == 302
    again = {"submissions": [sent.pk, second.pk], "text": "Mind the zero"}
    assert api_as(assistant).post(f"/api/v1{address}comments/", again).json() == {"added": 0}
    for members in (f"{shown} {judged(student, problem, 'WA').pk}", "", "x", "9" * 30):
        refused = client.post(address, {"submissions": members, "text": "Kept for me"})
        assert (refused.status_code, "Kept for me" in refused.text) == (400, True)
    assert sorted(Comment.objects.values_list("submission", flat=True)) == [sent.pk, second.pk]
