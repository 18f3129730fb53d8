"""What the first release stored opens whole. The hashes here are those that it wrote."""

import hashlib
import json

import pytest
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.utils import timezone
from rest_framework.test import APIClient

from accounts.models import User
from accounts.zones import site_day
from aiassist import explaining, solving
from judge.models import Submission
from judge.queue.job import Priority
from judge.reports import report_for
from ojsite.migrated import create_tables
from problems import store
from problems.edits import ALWAYS_WRITTEN, protecting_edits
from problems.models import Problem
from problems.packages.tree import PackageError
from problems.versions import version_of
from tests.model_server import ModelServer, program

FIRST_RELEASE = [(app, "0001_initial") for app in ("accounts", "problems", "judge", "aiassist")]
VERSION = "f8fad84805ae895093134886ec34bf139803d62e79df64eeef32e62df55094cc"
FIELDS = {
    **{"title": "Tiny", "statement": "Add.\n", "credit": "", "difficulty": "", "comparison": "tokens"},
    **{"time_limit_ms": 1000, "memory_limit_mb": 2048, "output_limit_mb": 8, "case_sensitive": False},
    **{"absolute_tolerance": None, "relative_tolerance": None},
}
DIGESTS = {
    **{name: hashlib.sha256(json.dumps(value).encode()).hexdigest() for name, value in FIELDS.items()},
    "tests": "52dbf2d05b5d0aae7f5e1d1a4af7b3c270746d610ac32087435671253770fdaa",
    "programs": "ec178fd585d08b4f480847e4d3d66e197f9bdeeb437deaaa784d6cf76c0ac687",
    **dict.fromkeys(["attachments", "topics"], "4f53cda18c2baa0c0354bb5f9a3ecbe5ed12ab4d8e11ba873c2f11161202b945"),
}


BASIS = hashlib.sha256(b"(0, [True])").hexdigest()
ISSUE = {
    "message": "It prints nothing.",
    "hint": "",
    "line": 1,
    "severity": "error",
    "proved": False,
    "origin": "rules",
}
ATTEMPT = {"number": 1, "source": "print(4)", "verdict": "WA", "feedback": "Verdict: Wrong answer.", "passed": 0}


def store_help(executor):
    """Finished jobs and unfinished ones, as the release before traces and tokens left them."""
    executor.loader.build_graph()
    executor.migrate([("aiassist", "0002_inquiry")])
    executor.loader.build_graph()
    model = executor.loader.project_state(list(executor.loader.applied_migrations)).apps.get_model
    submission = model("judge.Submission").objects.get()
    own, now = {"user": submission.user}, timezone.now()
    for status in ("done", "queued"):
        job = submission.explanations.create(status=status, basis=BASIS, summary="Wrong.", issues=[ISSUE], **own)
        found = {"issues": [ISSUE | {"proved": True, "origin": "experiment"}], "hidden_lines": [1]}
        found |= {"endings": {"faulty_line": "found"}, "mended_source": 'int main() { puts("3"); }'}
        model("aiassist.Inquiry").objects.create(explanation=job, status="done", due_at=now, **own, **found)
        attempts = [ATTEMPT, ATTEMPT | {"number": 2}]
        submission.problem.solves.create(
            status=status, language="python", level="full", rounds=2, attempts=attempts, **own
        )
    model("aiassist.DailyUse").objects.create(day=site_day(), requests=7)
    model("aiassist.DailyShare").objects.create(day=site_day(), requests=7, **own)


def tables():
    """Less the order of columns, and the names that Django makes up."""
    found, look = {}, connection.introspection
    with connection.cursor() as cursor:
        for name in look.table_names(cursor):
            columns = {
                it.name: (it.type_code, it.null_ok, it.default) for it in look.get_table_description(cursor, name)
            }
            rules = sorted(str(sorted(it.items())) for it in look.get_constraints(cursor, name).values())
            found[name] = columns, rules
    return found


@pytest.fixture
def upgraded(transactional_db):
    """Gives the tables of a new site, which are made without running the migrations."""
    of_new_site, graph = tables(), MigrationLoader(None).graph
    newest = graph.leaf_nodes()
    with connection.schema_editor() as editor:
        for name in of_new_site:
            editor.execute(editor.sql_delete_table % {"table": name})
    create_tables({key for leaf in FIRST_RELEASE for key in graph.forwards_plan(leaf)})
    executor = MigrationExecutor(connection)
    try:
        model = executor.loader.project_state(FIRST_RELEASE).apps.get_model
        user = model("accounts.User").objects.create(username="student")
        problem = model("problems.Problem").objects.create(
            slug="tiny", published=True, import_digests=DIGESTS, **FIELDS
        )
        hashes = {"input_hash": store.put([b"1 2\n"]), "answer_hash": store.put([b"3\n"])}
        problem.tests.create(name="secret/1", **hashes)
        problem.programs.create(name="accepted/a.c", language="c", source="int main() {}\n")
        texts = {"exception": "", "note": "Token 1", "stdout": "4\n", "stdout_truncated": False, "stderr": ""}
        result = {"sample": True, "verdict": "WA", "time_ms": 3, "memory_kb": 900, **texts, **hashes}
        judged = {"status": "done", "verdict": "WA", "score": 0, "time_ms": 3, "memory_kb": 900, "results": [result]}
        problem.submissions.create(user=user, language="c", source="int main() {}", problem_version=VERSION, **judged)
        store_help(executor)
    finally:
        MigrationExecutor(connection).migrate(newest)
    return of_new_site


def test_all_that_was_stored_comes_through(upgraded, settings):
    """One test, because migrating takes seconds."""
    assert tables() == upgraded
    with ModelServer(json.dumps({"summary": "The program has no output."}), program("print(4)")) as server:
        settings.OJ_LLM_SERVERS = [{"base_url": server.url, "model": "scripted", "api_key": ""}]
        check_that_help_opens_and_finishes()
    check_problems_submissions_and_the_record_of_imports()


def check_that_help_opens_and_finishes():
    api = APIClient()
    api.force_authenticate(user := User.objects.get())
    for kind in (explaining.KIND, solving.KIND):
        kind.work(kind.claim(Priority.LIVE))
    resumed, old = (api.get(f"/api/v1/explanations/{job.pk}/").json() for job in user.explanation_set.order_by("-id"))
    assert (old["summary"], [issue["proved"] for issue in old["issues"]]) == ("Wrong.", [True, False])
    assert (resumed["status"], resumed["written_by"], resumed["issues"]) == ("done", "model", old["issues"])
    assert "puts" in api.post(f"/api/v1/explanations/{old['id']}/fix/").json()["source"]

    resumed, old = api.get("/api/v1/solves/?problem=tiny").json()["results"]
    assert [(it["origin"], it["feedback"]) for it in old["attempts"]] == [(None, ATTEMPT["feedback"])] * 2
    assert (resumed["stage"], [it["repeats"] for it in resumed["attempts"]]) == ("Not solved", [None, None, 1])
    assert len(api.post("/api/v1/referrals/", {"solve": old["id"], "question": "Why?"}).json()["attempts"]) == 2
    assert api.get("/api/v1/usage/mine/").json()["today"]["requests"] == 7 + 2
    assert api.get("/api/v1/profile/").json()["submissions"] == 1


def check_problems_submissions_and_the_record_of_imports():
    problem, submission = Problem.objects.get(), Submission.objects.get()
    assert version_of(problem) == submission.problem_version
    assert (submission.score, submission.max_score, submission.groups) == (0, 100, [])
    (test,) = report_for(submission, User.objects.get()).tests
    assert (test.number, test.input, test.expected, test.output) == (1, "1 2\n", "3\n", "4\n")

    # An import may now bring groups, and is not taken for one that undoes an edit; a real edit is still noticed.
    written = {*FIELDS, *ALWAYS_WRITTEN}
    with protecting_edits(problem, written, overwrite=False):
        problem.tests.update(name="secret/a/1", group="a")
        Problem.objects.update(groups=[{"name": "a", "points": 100}])
    problem.tests.update(weight=2)
    with pytest.raises(PackageError, match="tests' options"), protecting_edits(problem, written, overwrite=False):
        problem.tests.update(weight=1)
