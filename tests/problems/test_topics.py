import graphlib
import re
import tomllib
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from problems import topics
from problems.models import Tag
from problems.topics import TOPICS, find_topic, lineage, with_descendants

SPELLINGS = [(spelling, topic) for topic in TOPICS.values() for spelling in topic.spellings]


def test_names_are_lower_case_words_that_fit_a_tag():
    for name in TOPICS:
        assert re.fullmatch(r"[a-z]+([ -][a-z]+)*", name)
        assert len(name) <= Tag._meta.get_field("topic").max_length


def test_the_file_has_no_misspelt_key():
    entries = tomllib.loads(Path(topics.__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    assert {key for entry in entries.values() for key in entry} == {"parent", "needs", "chinese", "aliases", "title"}


def test_a_parent_stands_before_its_children():
    seen = {None}
    for topic in TOPICS.values():
        assert topic.parent in seen, topic
        seen.add(topic.name)


def test_no_spelling_belongs_to_two_topics():
    assert [spelling for spelling, topic in SPELLINGS if find_topic(spelling) != topic] == []


@pytest.mark.parametrize(
    ("spelling", "name"),
    [
        ("DP", "dynamic programming"),
        ("bfs", "breadth-first search"),
        ("Breadth First Search", "breadth-first search"),
        ("binary-search", "binary search"),
        (" Binary_Search\n", "binary search"),
        ("adhoc", "implementation"),
        ("math", "mathematics"),
        ("并查集", "union find"),
        ("状压dp", "bitmask dp"),
    ],
)
def test_a_topic_is_found_as_contest_sites_spell_it(spelling, name):
    assert find_topic(spelling).name == name


@given(st.sampled_from(SPELLINGS), st.sampled_from(["-", "_", "  ", ""]), st.sampled_from([str.upper, str.title]))
def test_case_and_separators_do_not_matter(entry, separator, recase):
    spelling, topic = entry
    assert find_topic(recase(re.sub("[ -]", separator, spelling))) == topic


@pytest.mark.parametrize("spelling", ["", " - ", "binary", "cooking", "dp\0"])
def test_other_words_find_nothing(spelling):
    assert find_topic(spelling) is None


def test_descendants_reach_every_depth():
    assert lineage("zero-one bfs") == ["zero-one bfs", "breadth-first search", "graphs"]
    assert with_descendants("zero-one bfs") == {"zero-one bfs"}
    assert {"graphs", "shortest paths", "zero-one bfs"} <= with_descendants("graphs")


def test_prerequisites_can_be_put_in_order_and_are_never_categories():
    order = list(graphlib.TopologicalSorter({it.name: it.prerequisites for it in TOPICS.values()}).static_order())
    assert sorted(order) == sorted(TOPICS)
    assert all(TOPICS[name].parent for topic in TOPICS.values() for name in topic.prerequisites)
    assert set(TOPICS["dijkstra"].prerequisites) == {"shortest paths", "breadth-first search", "heaps"}


def test_every_topic_has_a_chinese_name():
    assert [it.name for it in TOPICS.values() if not re.search(r"[\u4e00-\u9fff]", it.chinese)] == []


def test_every_topic_is_under_exactly_one_category():
    categories = [topic.name for topic in TOPICS.values() if topic.parent is None]
    assert sorted(name for category in categories for name in with_descendants(category)) == sorted(TOPICS)


def test_an_unknown_name_has_no_descendants():
    assert with_descendants("cooking") == {"cooking"}


def test_a_title_is_the_capitalised_name_unless_the_file_gives_one():
    assert [TOPICS[name].title for name in ("heaps", "linear dp", "bellman-ford")] == [
        "Heaps",
        "Linear DP",
        "Bellman-Ford",
    ]
    assert (TOPICS["dijkstra"].title, TOPICS["zero-one bfs"].title) == ("Dijkstra's algorithm", "0-1 BFS")
    assert [it.title for it in TOPICS.values() if {"dp", "bfs", "dag"} & {*it.title.split()}] == []
