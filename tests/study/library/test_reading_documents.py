import re

import pytest
from django.core.cache import cache
from hypothesis import given
from hypothesis import strategies as st

from aiassist.editorials import read_editorial
from aiassist.knowledge.chunking import chunks_of
from aiassist.library.excerpts import EXCERPT_CHARS, excerpt_of, prose_of
from aiassist.library.rendering import sections_of
from aiassist.models import DocumentReading
from tests.courses.building import make_contest, make_course, start

LIBRARY, SEARCH = "/study/library/", "/api/v1/knowledge/search/"
HEAPS = "## Use\n\n```python\nimport heapq\n```\n\n## Cost $n$\n\nA <b>sift</b> takes $\\log n$.\n\n## Use\n\nEnd."
PARTS = ["# a", "b\n==", "> # c", "- # d", "```", "$$", "$x$", "<div>", "", "a b", "堆排序", "|a|\n|-|", "\r", "[a]: b"]
markdown = st.lists(st.sampled_from(PARTS), max_size=12).map("\n".join)


def test_a_hit_leads_to_its_heading_and_marks_the_word(client, note):
    page = note("Heaps", HEAPS, "heaps")
    found = client.get(LIBRARY, {"q": "sifting"}).text
    assert f'href="{LIBRARY}{page.pk}/#cost-n"' in found
    assert "<mark>sift</mark>" in found
    shown = client.get(f"{LIBRARY}{page.pk}/").text
    assert re.findall(r'<section id="(.*?)"', shown) == re.findall(r'<li><a href="#(.*?)"', shown)
    assert '<section id="cost-n"' in shown
    assert '<span class="kn">import</span>' in shown


@given(markdown)
def test_every_anchor_of_a_search_is_on_the_page(text):
    assert {chunk.anchor for chunk in chunks_of(text)} - {""} == {it.anchor for it in sections_of(text)} - {""}


@given(markdown, st.text(max_size=8) | st.sampled_from(PARTS))
def test_an_excerpt_is_a_part_of_the_passage(text, query):
    shown = "".join(f"${it.text}$" if it.is_maths else it.text for it in excerpt_of(text, query))
    assert shown.strip("… ") in prose_of(text) or not prose_of(text)


def test_an_excerpt_is_short_and_around_the_words_in_either_language():
    pieces = excerpt_of("Filler words. " * 60 + "The queues of 优先队列 here. " + "More. " * 60, "the queue 优先队")
    assert [it.text for it in pieces if it.matches] == ["queues", "优先队"]
    assert sum(len(it.text) for it in pieces) < EXCERPT_CHARS + 20


def test_a_table_keeps_its_cells_and_rows_apart():
    table = "| Largest $n$ | Enough |\n|---|---|\n| 10 | $n!$ |\n| 20 | `2**n` |"
    assert prose_of(f"See:\n\n{table}\n\nSo choose.") == "See: Largest $n$ | Enough; 10 | $n!$; 20 | 2**n. So choose."


def test_what_a_document_holds_stays_text(client, note):
    body = (
        '<h2 id="main" onclick="a()">x</h2>\n\n## <script>b()</script> sift\n\n[c](javascript:c()) sift `<img src=x>`'
    )
    page = note("<i>Title</i>", body + "\n\n## d\n\n## e")
    for shown in (client.get(f"{LIBRARY}{page.pk}/").text, client.get(LIBRARY, {"q": "sift"}).text):
        assert not re.search('onclick|<script>b|href="javascript|<img src=x|<i>Title', shown)
        assert shown.count('id="main"') == 1


def test_opening_a_document_is_recorded_once_and_offers_the_other_language(client, student, api_as, note):
    english, chinese = note("Heaps", origin="heaps.en"), note("堆", origin="heaps.zh", language="zh")
    note("Heap sort", origin="heapsort.zh", language="zh")
    assert f"{LIBRARY}{chinese.pk}/" in client.get(f"{LIBRARY}{english.pk}/").text
    assert not DocumentReading.objects.exists()
    client.force_login(student)
    client.get(f"{LIBRARY}{english.pk}/"), client.get(f"{LIBRARY}{english.pk}/")
    assert api_as(student).get(f"/api/v1/documents/{chinese.pk}/").json()["translations"] == [english.pk]
    assert student.document_readings.count() == 2


def test_documents_are_listed_by_category_collection_and_topic(client, note):
    note("Heaps", "Text", "heaps", category="Structures"), note("Tries", "Text", "tries", collection="oi-wiki")
    for query, titles in [("", "Heaps Tries"), ("?collection=oi-wiki", "Tries"), ("?category=Structures", "Heaps")]:
        assert re.findall("Heaps|Tries", client.get(LIBRARY + query).text) == titles.split()
    assert [it["title"] for it in client.get("/api/v1/documents/?topic=Strings").json()["results"]] == ["Tries"]


def test_an_editorial_is_found_without_its_text_until_it_has_been_opened(client, student, make_problem):
    problem = make_problem(editorial="Use a zebra trick.")
    assert client.get(SEARCH, {"q": "zebra"}).json()["results"] == []
    client.force_login(student)
    [hit] = client.get(SEARCH, {"q": "zebra"}).json()["results"]
    assert (hit["problem"], hit["excerpt"]) == ("sum", [])
    read_editorial(student, problem)
    assert "<mark>zebra</mark>" in client.get(LIBRARY, {"q": "zebra"}).text


def test_someone_who_sits_an_exam_is_told_why_it_is_closed(client, student, teacher, problem, note):
    start(student, make_contest(make_course(teacher, student), "exam", problem))
    client.force_login(student)
    for address in (LIBRARY, f"{LIBRARY}{note('Heaps').pk}/", f"{SEARCH}?q=a", "/api/v1/documents/"):
        reply = client.get(address)
        assert reply.status_code == 403
        assert "while you sit an exam" in reply.text


def test_the_page_and_rest_share_one_ration_of_searches(client, student, settings, monkeypatch):
    settings.OJ_RATE_LIMITS = True
    monkeypatch.setattr("ojsite.search_rate.SEARCHES_PER_MINUTE", 2)
    cache.clear()
    codes = [client.get(address, {"q": "a"}).status_code for address in (LIBRARY, SEARCH, LIBRARY, SEARCH)]
    cache.clear()
    assert codes == [200, 200, 429, 429]


@pytest.mark.parametrize("query", ["a\0", "a" * 201])
def test_a_bad_query_is_refused(client, db, query):
    assert client.get(LIBRARY, {"q": query}).status_code == client.get(SEARCH, {"q": query}).status_code == 400
