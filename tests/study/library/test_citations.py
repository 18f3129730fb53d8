import json
import re
from pathlib import Path

import pytest

import aiassist
from aiassist.knowledge.citing_questions import BY_FINDING, BY_REMARK, BY_VERDICT
from aiassist.knowledge.shipped import load_notes
from aiassist.models import Document
from judge.models import Submission
from problems.topics import TOPICS
from problems.versions import version_of
from tests.aiassist.inquiring import SUBTRACTS, run_explanation

SEARCH = "aiassist.knowledge.passages.best_passages"


@pytest.fixture(autouse=True)
def library(settings, note, problem):
    settings.OJ_EVIDENCE_SECONDS = 0
    problem.tags.create(topic="dijkstra")
    note("Dijkstra", "Dijkstra settles the nearest vertex.\n\n```python\nSECRET = heappop(queue)\n```", "dijkstra")
    note("Steps", "## Counting\n\nCount the steps against the time limit.", "time complexity")
    note("Dijkstra's steps", "Time limit: count steps, and the complexity.", "time complexity", "dijkstra")
    note("Arrays", "An index out of range is off by one.", "arrays")


@pytest.fixture
def explained(api_as, student, problem, languages_on_offer):
    def ask(verdict, exception="", locale="en"):
        results = [{"verdict": verdict, "sample": False, "exception": exception, "time_ms": 1, "memory_kb": 1}]
        fields = {"language": "python", "status": "done", "results": results, "test_count": 2, "source": SUBTRACTS}
        row = Submission.objects.create(
            user=student, problem=problem, verdict=verdict, problem_version=version_of(problem), **fields
        )
        api = api_as(student)
        api.credentials(HTTP_ACCEPT_LANGUAGE=locale)
        job = api.post(f"/api/v1/submissions/{row.pk}/explanation/").json()
        if job["status"] != "done":
            run_explanation()
        return lambda: api.get(f"/api/v1/explanations/{job['id']}/").json()

    return ask


def titles(citations):
    return [it["title"] for it in citations]


def allow(problem, level):
    problem.help_level = level
    problem.save()


def test_the_rules_cite_with_neither_the_index_nor_the_embedding_server(explained, monkeypatch):
    monkeypatch.setattr("aiassist.knowledge.finding.find", None)
    read = explained("TLE")
    cited = read()["citations"]
    assert titles(cited) == ["Steps", "Dijkstra"]
    assert cited[0]["url"].endswith("/#counting")
    monkeypatch.setattr(SEARCH, None)
    assert read()["citations"] == cited


def test_a_failed_search_costs_only_the_citations_and_is_tried_again(explained, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(SEARCH, None)
        read = explained("TLE")
        assert (bool(read()["summary"]), read()["citations"]) == (True, None)
    assert titles(read()["citations"]) == ["Steps", "Dijkstra"]


@pytest.mark.parametrize(
    ("locale", "statement", "places"),
    [
        (
            "en",
            "求两数之和。",
            ["How much fits in the limit", "Compile errors", "Crashes", "Recursion that goes too deep"],
        ),
        ("zh-hans", "Add them.", ["内存限制能装下多少", "编译错误", "程序崩溃", "递归太深"]),
    ],
)
def test_the_shipped_notes_have_a_passage_on_each_fault_and_add_nothing_idle(
    explained, problem, locale, statement, places
):
    load_notes()
    problem.tags.update(topic="arithmetic")
    problem.statement = statement
    problem.save()
    faults = [("MLE",), ("CE",), ("RE",), ("RE", "RecursionError")]
    assert [it["heading"] for fault in faults for it in explained(*fault, locale=locale)()["citations"]] == places


@pytest.mark.parametrize(
    ("verdict", "exception", "cited"),
    [("CE", "", []), ("RJ", "", []), ("AC", "", []), ("RE", "IndexError", ["Arrays"]), ("WA", "", ["Dijkstra"])],
)
def test_only_what_bears_on_the_fault_is_cited(explained, verdict, exception, cited):
    assert titles(explained(verdict, exception)()["citations"]) == cited


def test_a_chinese_reader_gets_the_note_on_the_same_fault_and_its_reason_in_chinese(explained):
    (cited,) = explained("RE", "IndexError", "zh-CN")()["citations"]
    assert (cited["title"], cited["why"]) == ("Arrays", "关于数组的边界。")
    assert explained("WA", locale="zh-CN")()["citations"][0]["why"].startswith("这道题要用到“Dijkstra 算法”")


def test_a_weak_topic_that_the_problem_builds_on_is_cited(explained, note, monkeypatch):
    note("Heaps", "Heaps keep the least on top.", "heaps"), note("Nim", "Nim is a game.", "nim")
    monkeypatch.setattr("aiassist.knowledge.citing_explanations.weak_topics", lambda user: ["nim", "heaps"])
    cited = explained("WA")()["citations"]
    assert titles(cited) == ["Dijkstra", "Heaps"]
    assert "weak" in cited[1]["why"]


def test_where_only_hints_are_allowed_nothing_of_the_approach_is_cited_or_sent(explained, problem, serve_model):
    model = serve_model(json.dumps({"summary": "The loop is slow."}))
    allow(problem, "hint")
    assert titles(explained("TLE")()["citations"]) == ["Steps"]
    assert "nearest vertex" not in str(model.requests)
    assert "Count the steps against" in str(model.requests)
    Document.objects.filter(title="Steps").delete()
    assert explained("TLE")()["citations"] == []


def test_stored_citations_are_checked_again_at_each_read(explained, problem):
    read = explained("TLE")
    assert len(read()["citations"]) == 2
    allow(problem, "hint")
    assert titles(read()["citations"]) == ["Steps"]
    Document.objects.filter(title="Steps").update(published=False)
    assert read()["citations"] == []


def test_a_model_gets_passages_without_code_and_cannot_invent_a_number(explained, serve_model):
    model = serve_model(json.dumps({"summary": "The loop is slow.", "notes": ["2", 3, 0, -1, True, {}]}))
    assert [(it["title"], it["used"]) for it in explained("TLE")()["citations"]] == [
        ("Steps", False),
        ("Dijkstra", True),
    ]
    assert "nearest vertex" in str(model.requests)
    assert "SECRET" not in str(model.requests)


def test_a_broken_search_does_not_cost_the_models_diagnosis(explained, serve_model, monkeypatch):
    serve_model(json.dumps({"summary": "The loop is slow."}))
    monkeypatch.setattr(SEARCH, None)
    job = explained("TLE")()
    assert (job["written_by"], job["citations"]) == ("model", None)


def test_each_question_has_real_topics_and_is_asked_on_words_that_are_really_said():
    root = Path(aiassist.__file__).parent
    files = [
        *root.glob("rules/*.py"),
        *root.glob("evidence/*/*.py"),
        root / "guard/rules.py",
    ]
    said = "\n".join(path.read_text(encoding="utf-8") for path in files).replace("{bits}", "32")
    assert [it for patterns in BY_FINDING | BY_REMARK for it in patterns if not re.search(it, said)] == []
    assert {
        name for it in [*(BY_FINDING | BY_REMARK).values(), *BY_VERDICT.values()] for name in it.topics
    } <= TOPICS.keys()
