"""What the chat's page and its entrances offer to whom. tests/pages/test_browser_study.py drives it."""

import pytest

from accounts.zones import site_day
from aiassist.chat.modes import WAYS
from aiassist.models import DailyShare, Turn
from ojsite.pages.study.chat import ABOUT
from problems.models import Help
from tests.courses.building import judged, make_contest, start


@pytest.fixture
def read(client, student):
    client.force_login(student)
    return lambda path: client.get(path).content.decode()


def test_every_mode_is_described():
    assert ABOUT.keys() == WAYS.keys()


def test_with_no_model_the_page_points_to_what_works_and_nothing_leads_to_it(read, student, problem):
    assert "this site has none" in (page := read("/study/chat/"))
    assert "work without a model" in page
    assert "OJ_LLM" not in page
    for path in ("/study/", "/study/plans/", "/problems/sum/", f"/submissions/{judged(student, problem, 'WA').pk}/"):
        assert "/study/chat/?" not in read(path)


def test_the_entrances_follow_the_verdict_and_the_help_rule(chat, read, student, problem):
    wrong, right = (f"/submissions/{judged(student, problem, verdict).pk}/" for verdict in ("WA", "AC"))
    assert "/study/chat/?mode=weak_points" in read("/study/")
    assert "/study/chat/?mode=plan" in read("/study/plans/")
    entrances = {wrong: "mode=diagnose", right: "mode=write_up", "/problems/sum/": "problem=sum"}
    assert all(f"/study/chat/?{query}" in read(path) for path, query in entrances.items())
    problem.help_level = Help.NONE
    problem.save()
    assert not any("/study/chat/?" in read(path) for path in entrances)


def test_a_link_attaches_only_what_is_ones_own_and_open_and_asks_nothing(chat, client, student, teacher, make_problem):
    client.force_login(student)
    problem, hidden = make_problem(), make_problem("hidden", published=False)
    own, others = (judged(user, problem, "WA").pk for user in (student, teacher))

    def started_by(**query):
        return client.get("/study/chat/", query).context["data"]["start"]

    attached = [{"slug": problem.slug, "title": problem.title}]
    assert started_by(mode="diagnose", submission=own) == {"mode": "diagnose", "problems": attached, "submission": own}
    for query in ({"submission": others}, {"submission": "9" * 30}, {"problem": hidden.slug}, {"problem": "\0"}):
        assert started_by(mode="other", **query) == {"mode": "chat", "problems": [], "submission": None}
    assert not Turn.objects.exists()


def test_open_work_takes_solving_away_and_an_exam_the_whole_page(chat, read, student, course, problem, set_homework):
    assert 'value="solve"' in read("/study/chat/")
    set_homework()
    assert "open work that forbids solutions" in (page := read("/study/chat/"))
    assert 'value="solve"' not in page
    start(student, make_contest(course, "exam", problem))
    assert "There is no chat while you sit an exam or a contest." in read("/study/chat/")


def test_a_share_that_is_used_up_is_told_before_anything_is_typed(chat, read, student, settings):
    settings.OJ_RATE_LIMITS = True
    assert "used your share" not in read("/study/chat/")
    DailyShare.objects.create(user=student, day=site_day(), requests=settings.OJ_LLM_USER_DAILY_REQUESTS)
    assert "used your share" in read("/study/chat/")
