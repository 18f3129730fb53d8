"""What the API accepts and refuses, and who may read what."""

import pytest
from django.core.management import call_command
from django.utils import timezone
from rest_framework.test import APIClient

from accounts.models import Role, User
from judge import actions
from judge.models import Judge, Run, Submission

GOOD = {"problem": "sum", "language": "python", "source": "print(3)"}


def test_a_submission_is_saved_as_queued_with_its_text_made_plain(api, problem):
    reply = api.post("/api/v1/submissions/", GOOD | {"source": "\ufeff\n  a\r\nb\rc "})
    assert (reply.status_code, reply.data["status"], reply.data["verdict"]) == (201, "queued", None)
    assert Submission.objects.get().source == "\n  a\nb\nc "


@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"language": "cobol"}, "'cobol' is unknown. Use one of: python, pypy"),
        ({"language": "c\0"}, "Null characters"),
        ({"source": ""}, "empty"),
        ({"source": " \n"}, "empty"),
        ({"source": None}, "source: This field may not be null"),
        ({"source": ["x"]}, "source: Not a valid string"),
        ({"source": "a\0"}, "NUL"),
        ({"source": "é" * (128 * 1024 + 1)}, "the limit is 256 KiB"),
        ({"problem": "nothing"}, "There is no problem 'nothing'"),
        ({"problem": "draft"}, "There is no problem 'draft'"),
        ({"problem": "a\0"}, "problem:"),
        ({"problem": {"slug": 1}}, "problem:"),
        ({"problem": "untested"}, "no tests"),
        ({"explain": "perhaps"}, "explain:"),
    ],
)
def test_bad_input_is_refused_by_its_cause_and_nothing_is_saved(api, problem, make_problem, change, cause):
    make_problem("draft", published=False)
    make_problem("untested", samples=(), hidden=())
    reply = api.post("/api/v1/submissions/", GOOD | change)
    assert reply.status_code == 400
    assert cause in reply.data["detail"]
    assert not Submission.objects.exists()


@pytest.mark.parametrize("route", ["submissions", "runs", "trials", "scans"])
@pytest.mark.parametrize(
    "body",
    [b"{", b"", b"[]", b"null", b"\xff", b"[" * 100_000, rb'{"problem":"sum","language":"c","source":"\ud800"}'],
    ids=lambda body: repr(body[-12:]),
)
def test_a_broken_body_gets_a_sentence(api, problem, route, body):
    reply = api.post(f"/api/v1/{route}/", body, content_type="application/json")
    assert reply.status_code == 400
    assert reply.json()["detail"]


def test_the_largest_source_is_accepted(api, problem):
    assert api.post("/api/v1/submissions/", GOOD | {"source": "#" * (256 << 10)}).status_code == 201


def test_a_language_that_failed_its_test_is_neither_listed_nor_accepted(api, problem):
    Judge.objects.update(languages=["c"])
    assert api.get("/api/v1/languages/").data == [{"id": "c", "name": "C"}]
    assert "not offered" in api.post("/api/v1/submissions/", GOOD).data["detail"]


def test_a_site_with_no_sandbox_refuses_and_says_why(api, problem):
    Judge.objects.update(languages=[], trouble="bubblewrap is not installed.")
    for reply in (api.post("/api/v1/submissions/", GOOD), api.get("/healthz")):
        assert reply.status_code == 503
        assert b"bubblewrap is not installed." in reply.content


def test_submissions_are_accepted_while_the_worker_is_away(api, problem):
    assert api.get("/healthz").status_code == 200
    Judge.objects.update(seen_at=timezone.now().replace(year=2020))
    assert api.get("/healthz").status_code == 503
    assert api.post("/api/v1/submissions/", GOOD).status_code == 201


def test_only_the_catalogue_is_open_without_a_token(problem):
    assert APIClient().get("/api/v1/problems/").status_code == 200
    assert APIClient().post("/api/v1/submissions/", GOOD).status_code == 401
    for token in ("wrong", "\xff"):
        assert APIClient(headers={"Authorization": f"Bearer {token}"}).get("/api/v1/problems/").status_code == 401


def test_a_session_needs_the_csrf_token(student, problem, languages_on_offer):
    (client := APIClient(enforce_csrf_checks=True)).force_login(student)
    assert client.post("/api/v1/submissions/", GOOD).status_code == 403


def test_a_submission_is_seen_by_its_author_and_its_problems_teacher_only(api, as_user, teacher, make_problem):
    make_problem(owner=teacher)
    path = f"/api/v1/submissions/{api.post('/api/v1/submissions/', GOOD).data['id']}/"
    for name, role in [("classmate", Role.STUDENT), ("colleague", Role.TEACHER)]:
        other = as_user(User.objects.create_user(name, role=role))
        assert other.get("/api/v1/submissions/").data["count"] == 0
        assert [reply.status_code for reply in (other.get(path), other.get(f"{path}events/"))] == [404, 404]
        assert other.post(f"{path}rejudge/").status_code == 404
    assert api.post(f"{path}rejudge/").status_code == 403
    assert as_user(teacher).post(f"{path}rejudge/").status_code == 200


def test_a_run_is_private_and_an_experiment_cannot_be_read(api, as_user, student, teacher, problem):
    run = api.post("/api/v1/runs/", {"language": "c", "source": "x", "stdin": " 1"}).data
    assert Run.objects.get().stdin == " 1\n"
    assert as_user(teacher).get(f"/api/v1/runs/{run['id']}/").status_code == 404
    experiment = actions.experiment(student, problem, "python", "print(3)")
    assert api.get(f"/api/v1/trials/{experiment.pk}/").status_code == 404


def test_rates_and_the_queue_cap_are_refused_with_a_time_to_retry(api, problem, settings):
    def statuses(count):
        return [api.post("/api/v1/submissions/", GOOD).status_code for _ in range(count)]

    settings.OJ_RATE_LIMITS = True
    assert statuses(11) == [201] * 10 + [429]
    for _ in range(2):
        Submission.objects.update(status="done")
        assert statuses(10) == [201] * 10
    Submission.objects.update(status="done")
    reply = api.post("/api/v1/submissions/", GOOD)
    assert (reply.status_code, reply["Retry-After"]) == (429, "60")
    settings.OJ_RATE_LIMITS = False
    assert statuses(12) == [201] * 12


def test_problems_are_paged_searched_and_filtered(api, student, make_problem, django_assert_max_num_queries):
    for number in range(60):
        make_problem(f"filler-{number}", samples=(), hidden=())
    maze = make_problem("maze", title="The Hedge Maze", difficulty="hard")
    maze.tags.create(topic="breadth-first search")
    make_problem("draft", published=False)
    Submission.objects.create(user=student, problem=maze, verdict="AC", status="done")
    with django_assert_max_num_queries(7):
        page = api.get("/api/v1/problems/").data
    assert (page["count"], len(page["results"]), len(api.get(page["next"]).data["results"])) == (61, 50, 11)
    for query in ("search=maze+HEDGE", "search=bfs", "topic=graphs", "difficulty=hard"):
        found = api.get(f"/api/v1/problems/?{query}").data["results"]
        assert [(problem["slug"], problem["solved"]) for problem in found] == [("maze", True)]
    assert api.get("/api/v1/problems/?search=%00").status_code == 400
    assert api.get("/api/v1/problems/draft/").status_code == 404
    assert b"70001" not in api.get("/api/v1/problems/maze/").content
    mastery = {topic["name"]: topic["mastery"] for topic in api.get("/api/v1/topics/").data}
    assert (mastery["graphs"], mastery["strings"]) == (0.54, None)


def test_a_scan_gives_the_guards_findings(api):
    reply = api.post("/api/v1/scans/", {"language": "python", "source": "from os import system as s\ns('ls')"}).json()
    assert (reply["risk"], reply["findings"][0]["line"]) == ("high", 2)


def test_the_schema_is_valid_and_has_no_warnings(db, tmp_path):
    call_command("spectacular", "--validate", "--fail-on-warn", "--file", tmp_path / "schema")
    assert "/api/v1/submissions/{id}/events/" in (tmp_path / "schema").read_text()


def test_a_wrong_route_is_refused_in_json_and_a_post_is_never_redirected(api, problem):
    for reply in (api.post("/api/v1/submissions", GOOD), api.get("/api/v1/nothing/"), api.get("/api/v1/runs/x/")):
        assert (reply.status_code, reply.json()["detail"][:22]) == (404, "There is no such route")
    assert api.get("/api/v1/problems?search=sum").url == "/api/v1/problems/?search=sum"
