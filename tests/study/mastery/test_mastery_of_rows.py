"""Mastery, from submissions and help."""

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from aiassist import actions
from aiassist.models import EditorialReading, Explanation, Solve, Turn
from aiassist.profile import clear_profile, profile_of
from aiassist.study.mastery import mastery_of, weak_topics
from aiassist.study.records import records_of
from tests.courses.building import HOUR, api_as, judged, make_contest, make_course, start


def test_topics_roll_up_and_more_problems_dilute_nothing(student, on):
    judged(student, on("dijkstra", "shortest paths"), "AC")
    before = mastery_of(student)["graphs"]
    on("dijkstra")
    after = mastery_of(student)
    assert (before.value, before.solved, before.problems) == (0.54, 1, 1)
    assert (after["graphs"].value, after["graphs"].problems, after["strings"].value) == (0.54, 2, None)


def test_only_attempts_before_the_first_acceptance_are_failures(student, on):
    solved, partial, untried = on("loops"), on("arrays"), on("sorting")
    for verdict in ("SE", "RJ", "WA", "AC", "WA"):
        judged(student, solved, verdict)
    for score in (60, 20):
        judged(student, partial, "WA", score=score)
    for verdict in ("SE", "RJ"):
        judged(student, untried, verdict)
    records = records_of(student, student)
    assert (records[solved.pk].failures, records[partial.pk].best_share, untried.pk in records) == (1, 0.6, False)
    assert weak_topics(student) == ["arrays"]


@pytest.mark.parametrize("is_before", [True, False])
def test_help_counts_only_before_solving(student, teacher, on, is_before):
    problem, asked = on("loops"), {"user": student, "status": "done"}
    failed = judged(student, problem, "WA", at=timezone.now() - 2 * HOUR)
    actions.reveal_fix(Explanation.objects.create(submission=failed, mended_source="print(4)", **asked))
    Solve.objects.create(problem=problem, level="hint", text="Count.", **asked)
    Solve.objects.create(problem=problem, level="full", error="The model is down.", **asked)
    Turn.objects.create(**asked).problems.add(problem)
    EditorialReading.objects.create(user=student, problem=problem)
    judged(student, problem, "AC", at=None if is_before else timezone.now() - HOUR)
    used = {"explanation", "fix", "hint", "chat", "editorial"} if is_before else set()
    assert records_of(student, student)[problem.pk].help == used


def test_withheld_results_and_hidden_problems_play_no_part(student, teacher, on):
    problem = on("loops")
    exam = make_contest(make_course(teacher, student), "exam", problem, opens=-3, due=-2)
    start(student, exam, exam.opens_at)
    judged(student, problem, "AC", exam, at=exam.opens_at)
    judged(student, on("loops", published=False), "WA")
    loops = mastery_of(student)["loops"]
    assert (loops.value, loops.tried, loops.problems, weak_topics(student)) == (None, 0, 1, [])


def test_a_sitter_gets_the_dictionary_and_nothing_else(student, teacher, on, client):
    task = on("loops", published=False)
    exam = make_contest(make_course(teacher, student), "exam", task)
    start(student, exam, exam.opens_at)
    judged(student, task, "WA")
    topics = api_as(student).get("/api/v1/topics/").data
    assert {(it["mastery"], it["problem_count"]) for it in topics} == {(None, 0)}
    client.force_login(student)
    assert "while you sit an exam" in client.get("/study/").text


def test_clearing_the_profile_leaves_mastery_alone(student, on):
    for _ in range(2):
        judged(student, on("loops"), "WA")
    assert [it.name for it in profile_of(student, student).weak_topics] == ["loops"]
    clear_profile(student)
    assert (profile_of(student, student).weak_topics, weak_topics(student)) == ([], ["loops"])


def test_a_topic_is_found_by_an_alias_and_gives_its_notes_and_problems(student, ladder):
    note, easy, medium, hard = ladder["arrays"]
    judged(student, easy, "AC")
    api = api_as(student)
    topic = api.get("/api/v1/topics/数组/").data
    assert (topic["name"], topic["standing"], topic["prerequisites"]) == ("arrays", "learning", ["loops"])
    assert [it["slug"] for it in topic["problems"]] == [medium.slug, hard.slug, easy.slug]
    assert topic["notes"] == [{"id": note.pk, "title": note.title, "read": False}]
    assert api.get("/api/v1/topics/%00/").status_code == 404


def test_the_map_takes_no_more_queries_for_more_work(student, on, ladder, client):
    def queries():
        with CaptureQueriesContext(connection) as captured:
            assert client.get("/study/").status_code == 200
        return len(captured)

    client.force_login(student)
    judged(student, ladder["sorting"][1], "WA")
    queries()
    few = queries()
    for topic in ("dijkstra", "heaps", "stacks", "tries"):
        judged(student, on(topic), "WA")
    assert queries() == few
