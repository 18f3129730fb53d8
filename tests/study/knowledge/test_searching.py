import math

import pytest
from django.contrib.auth.models import AnonymousUser
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.test.utils import CaptureQueriesContext

from aiassist.editorials import read_editorial
from aiassist.knowledge import analysis, ranking
from aiassist.knowledge.analysis import analyse
from aiassist.knowledge.purposes import PURPOSES
from aiassist.knowledge.queries import Query
from aiassist.knowledge.readings import readings_for
from aiassist.knowledge.searching import search
from aiassist.knowledge.segments import Segment
from aiassist.knowledge.spotting import topics_in
from aiassist.knowledge.texts import Text
from aiassist.knowledge.upkeep import Upkeep, analyse_new
from aiassist.models import Document, StoredAnalysis
from problems.topics import TOPICS
from tests.courses.building import make_contest, make_course, make_user, start


def titles(user, query, **options):
    return [hit.title for hit in search(user, query, **options).hits]


def test_a_hit_is_the_best_passage_of_its_document(note, student):
    made = note("Birds", "Opening.\n\n## Gulls\n\nThey swim.\n\n## Owls\n\nOwls hunted mice.", licence="CC0")
    note("Fish", "They swim.")
    (hit,) = search(student, "hunting").hits
    assert (hit.document_id, hit.heading, hit.anchor, hit.licence) == (made.pk, "Owls", "owls", "CC0")
    assert hit.text == "## Owls\n\nOwls hunted mice."


def test_scores_follow_the_formula_of_bm25():
    bodies = ["Opening\n# \nowl owl", "Opening\n# \nowl", "cat"]
    segment = Segment({(key, key): analyse(Text("", "", body)) for key, body in enumerate(bodies)})
    ranked = ranking.View([segment], segment.stamps).rank(Query({"owl": 1}), 5, text_share=0)
    twice, once = sorted(ranked, key=lambda it: it.version)

    def worth(count, length):  # "owl owl" is three terms, with its pair
        return count / (count + ranking.CHUNK_K1 * (1 - ranking.CHUNK_B + ranking.CHUNK_B * length / (7 / 5)))

    assert math.isclose(once.score / twice.score, worth(1, 1) / worth(2, 3), rel_tol=1e-5)


def test_chinese_is_searched_and_a_topic_bridges_the_languages(note, student):
    note("笔记", "合并两个集合时使用路径压缩。", topics=["union find"], language="zh")
    note("Other", "Nothing here.")
    assert titles(student, "什么是路径压缩") == titles(student, "DSU") == ["笔记"]


def test_a_question_finds_the_topic_that_it_describes(note, student):
    note("Kahn", "Remove a vertex of in-degree zero.", topics=["topological sort"])
    note("Chores", "A note on other tasks.")
    assert titles(student, "my tasks depend on each other, and have prerequisites")[0] == "Kahn"


def test_every_purpose_is_a_topics_in_both_languages():
    assert PURPOSES.keys() <= TOPICS.keys()
    assert all(it.keys() == {"en", "zh"} for it in PURPOSES.values())


def test_the_longest_spelling_wins():
    assert list(topics_in("a binary search tree, 二分图匹配 and a discrete root")) == [
        "binary search trees",
        "bipartite matching",
    ]


def test_the_problem_topics_and_language_boost_but_find_nothing_themselves(note, student, problem):
    note("A", "owl\n```java\nx\n```")
    note("B", "owl\n```java\nx\n```", topics=["heaps"])
    note("E", "owl\n```py\nx\n```")
    note("D", "cat", topics=["heaps"])
    problem.tags.create(topic="heaps")
    assert titles(student, "owl", problem=problem) == titles(student, "owl", topics=["堆"]) == ["B", "A", "E"]
    assert titles(student, "owl", language="pypy")[0] == "E"
    assert set(titles(student, "", problem=problem)) == {"B", "D"}


@pytest.mark.parametrize("query", ["", " ", "the", "?!", "\0\ud800", "x" * 100_000], ids=range(6))
def test_odd_queries_find_nothing(note, student, query):
    note("", "")
    note("Birds", "owl")
    assert titles(student, query) == []


def test_hidden_documents_take_no_place_and_change_no_score(note, student, teacher):
    note("Open", "owl and other birds")
    note("Open too", "owl owl cat")
    before = search(student, "owl cat", limit=2)
    member = make_user("member")
    note("Course", "owl cat", course=make_course(teacher, member))
    note("Draft", "owl cat", published=False, owner=teacher)
    assert len(titles(teacher, "owl cat")) == 4
    assert set(titles(member, "owl cat")) == {"Open", "Open too", "Course"}
    assert search(student, "owl cat", limit=2) == search(AnonymousUser(), "owl cat", limit=2) == before


def test_someone_who_sits_an_exam_gets_nothing(note, student, teacher, problem):
    note("Heaps", "owl", topics=["heaps"])
    start(student, make_contest(make_course(teacher, student), "exam", problem))
    assert readings_for(student, ["heaps"]) == {"heaps": []}
    with pytest.raises(PermissionDenied, match="exam"):
        search(student, "owl")


def test_every_kind_of_change_shows_in_the_next_search(note, student):
    note("Other", "cat")
    made = note("Note", "owl")
    assert titles(student, "owl") == ["Note"]
    made.body = "gull"
    made.save(update_fields=["body"])
    assert (titles(student, "owl"), titles(student, "gull")) == ([], ["Note"])
    Document.objects.filter(pk=made.pk).update(body="wren")
    assert titles(student, "wren") == ["Note"]
    made.delete()
    assert titles(student, "wren") == []
    analyse_new()
    assert StoredAnalysis.objects.count() == 1


def test_a_restart_analyses_nothing_again_and_queries_do_not_grow(note, student, fresh_process, monkeypatch):
    counts = []
    for more in (1, 20):
        for _ in range(more):
            note("Note", "owl")
        titles(student, "owl")
        with CaptureQueriesContext(connection) as queries:
            titles(student, "owl", limit=50)
        counts.append(len(queries))
    assert counts[0] == counts[1]
    fresh_process()
    monkeypatch.setattr(analysis, "analyse", None)
    assert len(titles(student, "owl", limit=50)) == 21


def test_a_shipped_note_is_found_once_in_the_language_of_the_question(note, student):
    for language in ("en", "zh"):
        note(language, "heap 堆", topics=["heaps"], collection="notes", origin=f"heaps.{language}", language=language)
    assert (titles(student, "heap"), titles(student, "heap 怎么写")) == (["en"], ["zh"])
    assert [it.title for it in readings_for(student, ["heaps"])["heaps"]] == ["en"]
    Document.objects.filter(language="en").update(published=False)
    assert titles(student, "heap") == ["zh"]


def test_the_upkeep_can_leave_the_analysis_to_another_process(note, student, monkeypatch):
    note("Birds", "## Owls\n\nThey hunt.")
    monkeypatch.setattr(analysis, "analyse", None)
    Upkeep(apart=True)()
    assert [hit.heading for hit in search(student, "hunting").hits] == ["Owls"]


def test_an_editorial_is_found_where_open_and_quoted_once_read(make_problem, student, teacher):
    problem = make_problem("open", editorial="## Use an owl\n\nThe owl does it.")
    make_problem("hints", editorial="owl", help_level="hint")
    make_problem("hidden", editorial="owl", published=False)
    assert titles(student, "owl") == []
    assert [bool(it.text) for it in search(teacher, "owl", editorials=True).hits] == [True] * 3
    (hit,) = search(student, "owl", editorials=True).hits
    assert hit.problem_slug == "open"
    assert "owl" not in repr(hit)
    read_editorial(student, problem)
    assert search(student, "owl", editorials=True).hits[0].text == problem.editorial


def test_readings_prefer_the_language_and_then_short_notes(note, student):
    for title, fields in {
        "Imported": {"collection": "cp-algorithms"},
        "中文": {"collection": "notes", "language": "zh"},
        "Shipped": {"collection": "notes"},
        "Draft": {"published": False},
    }.items():
        note(title, "text", topics=["heaps"], **fields)
    found = readings_for(student, ["heaps", "tries"])
    assert ([it.title for it in found["heaps"]], found["tries"]) == (["Shipped", "Imported", "中文"], [])
