import re
from datetime import timedelta

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from ojsite.pages.problems import PAGE_SIZE
from problems.models import Problem
from problems.topics import TOPICS

TOPIC = next(topic for topic in TOPICS.values() if topic.parent)


def listed(client, **query):
    return re.findall(r'href="/problems/([-\w]+)/"', client.get("/", query).text)


def test_a_draft_is_listed_only_for_its_teacher(client, make_problem, student, teacher):
    make_problem("open")
    make_problem("secret", published=False, owner=teacher).tags.create(topic=TOPIC.name)
    client.force_login(student)
    assert listed(client) == ["open"]
    assert client.get("/").context["topics"] == {}
    client.force_login(teacher)
    assert listed(client) == ["open", "secret"]
    assert client.get("/").text.count(">Draft<") == 1


def test_search_topic_and_difficulty_narrow_the_list(client, make_problem):
    make_problem("tall-towers", difficulty="hard").tags.create(topic=TOPIC.name)
    make_problem("tall-tales", difficulty="easy")
    assert listed(client, search="TOWERS tall") == ["tall-towers"]
    assert listed(client, topic=TOPIC.parent) == ["tall-towers"]
    assert listed(client, search="tall", difficulty="easy") == ["tall-tales"]
    assert "No problem matches" in client.get("/", {"search": "short"}).text


@pytest.mark.parametrize("query", [{"search": "a\0"}, {"search": "a" * 201}, {"topic": "<b>"}, {"difficulty": "9"}])
def test_a_bad_filter_is_named(client, problem, query):
    page = client.get("/", query).text
    assert f"The filter “{next(iter(query))}” was left out" in page
    assert "<b>" not in page


def test_marks_show_ones_own_progress(client, make_problem, make_submission, student, teacher):
    make_submission(student, make_problem("solved"), "AC")
    make_submission(student, make_problem("tried"), "WA")
    make_submission(student, make_problem("our-fault"), "SE")
    make_submission(teacher, make_problem("by-another"), "AC")
    client.force_login(student)
    page = client.get("/").text
    assert re.findall(r'role="img" aria-label="(\w+)"', page) == ["Solved", "Attempted"]
    assert "<strong>1</strong> of 4 solved" in page


def test_pages_keep_their_filters_and_their_number_of_queries(client, problem, student):
    client.force_login(student)
    with CaptureQueriesContext(connection) as for_one:
        client.get("/")
    count = len(for_one)
    for number in range(PAGE_SIZE + 1):
        Problem.objects.create(slug=f"p{number}", title="Many", published=True).tags.create(topic=TOPIC.name)
    with CaptureQueriesContext(connection) as for_many:
        assert "?search=many&amp;page=2" in client.get("/", {"search": "many"}).text
    assert len(for_many) == count
    assert listed(client, search="many", page=2) == listed(client, search="many", page=99) == [f"p{PAGE_SIZE}"]


def test_the_sites_newest_problems_come_before_the_starters_and_a_set_keeps_its_order(client, make_problem):
    for slug in ("starter", "old", "a", "b"):
        make_problem(f"order-{slug}", origin="starter:x" if slug == "starter" else "")
    Problem.objects.filter(slug="order-old").update(created_at=timezone.now() - timedelta(days=2))
    Problem.objects.filter(slug__in=["order-a", "order-b"]).update(created_at=timezone.now())
    expected = ["order-a", "order-b", "order-old", "order-starter"]
    assert listed(client, search="order") == expected
    assert [it["slug"] for it in client.get("/api/v1/problems/?search=order").json()["results"]] == expected
    assert listed(client, search="order", source="site") == expected[:3]
    assert listed(client, search="order", source="starter") == expected[3:]
