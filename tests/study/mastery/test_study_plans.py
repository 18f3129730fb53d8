"""What a plan holds, and how it ticks itself off."""

import pytest
from django.core.exceptions import ValidationError

from aiassist.models import Document
from aiassist.study import plans
from aiassist.study.candidates import candidates_for
from aiassist.study.order import all_prerequisites, learning_order
from aiassist.study.plans import make_plan
from problems.topics import TOPICS
from tests.courses.building import api_as, judged, make_contest, make_course


def things(candidates):
    return [it.problem or it.document for it in candidates]


def topics(candidates):
    return list(dict.fromkeys(it.topic for it in candidates))


def test_the_learning_order_puts_every_prerequisite_first():
    places = learning_order()
    assert all(places[needed] < places[name] for name in TOPICS for needed in all_prerequisites(name))


def test_a_newcomer_starts_at_the_start(student, ladder):
    found = candidates_for(student)
    assert things(found)[:4] == [*ladder["loops"][:3], ladder["arrays"][0]]
    assert 8 <= len(found) <= 15


def test_a_weak_topic_comes_after_its_unmet_prerequisites_and_rises_in_difficulty(student, ladder):
    judged(student, ladder["arrays"][2], "AC")
    judged(student, ladder["binary search"][3], "WA")
    found = candidates_for(student)
    assert topics(found)[-2:] == ["sorting", "binary search"]
    assert things(found)[-4:] == ladder["binary search"]
    assert ladder["arrays"][2] not in things(found)


def test_topics_that_only_fill_a_plan_come_after_the_weak_one(student, on):
    on("variables")
    judged(student, on("sorting"), "WA")
    assert topics(candidates_for(student)) == ["sorting", "variables"]


def test_someone_with_no_weakness_goes_on_to_the_next_topic(student, ladder):
    judged(student, ladder["arrays"][2], "AC")
    assert [it.topic for it in candidates_for(student)].count("sorting") == 3


def test_a_beginner_is_not_given_a_problem_that_also_needs_a_far_topic(student, ladder, on):
    far = on("loops", "segment trees")
    assert far not in things(candidates_for(student))


def test_an_easy_problem_may_look_one_topic_ahead(student, ladder, on):
    first = on("input and output", "arithmetic")
    assert things(candidates_for(student))[0] == first


def test_a_category_stands_for_its_topics(student, ladder):
    assert topics(candidates_for(student, ["Sorting and searching"])) == list(reversed(ladder))


def test_a_model_may_order_and_explain_but_not_invent_or_skip_ahead(student, ladder, on, client):
    found, hidden = candidates_for(student), on("loops", published=False)
    order = [f"problem:{hidden.slug}", found[-1].key, found[1].key, found[1].key]
    plan = make_plan(student, order=order, reasons={found[1].key: "<b>Begin</b>\0\ud800\nhere", "reading:0": "No."})
    items = list(plan.items.all())
    assert things(items)[:2] == things([found[1], found[0]])
    assert (set(things(items)), len(items), topics(items)) == (set(things(found)), len(found), topics(found))
    client.force_login(student)
    assert "Written by a model</span> &lt;b&gt;Begin&lt;/b&gt; here" in client.get(f"/study/plans/{plan.pk}/").text


def test_items_tick_themselves_off_and_hidden_ones_drop_out(student, teacher, ladder):
    api, (note, easy, medium, hard) = api_as(student), ladder["loops"]
    address = f"/api/v1/plans/{api.post('/api/v1/plans/', {'topics': ['loop']}, format='json').data['id']}/"

    def ticks():
        return [(it["title"], it["done"]) for it in api.get(address).data["items"]]

    assert ticks() == [(it.title, False) for it in (note, easy, medium, hard)]
    api.get(f"/api/v1/documents/{note.pk}/")
    judged(student, easy, "AC")
    exam = make_contest(make_course(teacher, student), "exam", medium, opens=-3, due=-2)
    judged(student, medium, "AC", exam)
    hard.published = False
    hard.save()
    assert ticks() == [(note.title, True), (easy.title, True), (medium.title, False)]
    note.delete()
    assert len(ticks()) == 2
    assert (api.delete(address).status_code, api.get("/api/v1/plans/").data["count"]) == (204, 0)


@pytest.mark.parametrize("given", [["no such"], ["\0"], ["geometry"], list(TOPICS)[:6], "loops", [{}]])
def test_topics_that_make_no_plan_are_refused(student, ladder, given):
    assert api_as(student).post("/api/v1/plans/", {"topics": given}, format="json").status_code == 400
    assert not student.plans.exists()


def test_the_number_of_plans_is_limited(student, ladder, monkeypatch):
    monkeypatch.setattr(plans, "MOST_PLANS", 1)
    make_plan(student)
    with pytest.raises(ValidationError, match="Delete one"):
        make_plan(student)


def test_the_pages_work_without_javascript(student, ladder, client):
    client.force_login(student)
    page = client.get("/study/").text
    assert "/study/topics/sorting/" in page.partition("page-data")[0]
    assert "Learn first: loops" in page
    assert client.get("/study/?q=BFS").url == "/study/topics/breadth-first%20search/"
    assert "0 of 12 done" in client.post("/study/plans/", follow=True).text.replace("</strong>", "")
    assert "There is no topic" in client.post("/study/plans/", {"topics": "\0"}, follow=True).text


def test_a_failed_problem_comes_after_what_its_last_topic_needs(student, on):
    easy, failed = on("linear dp"), on("dynamic programming", "knapsack", difficulty="hard")
    note = Document.objects.create(title="Knapsack", body="Text", topics=["knapsack"])
    judged(student, failed, "WA")
    assert things(candidates_for(student)) == [easy, note, failed]
