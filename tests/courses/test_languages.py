"""Courses in Chinese, and that what one reader is shown does not depend on another's language."""

import html
import re

from django.utils import translation

from contests.rosters.importing import apply_roster
from contests.rosters.plans import preview_roster
from judge import reasons
from teaching.grades import overriding
from teaching.replay import changes
from teaching.replay.amendments import Amendment
from tests.courses.building import HOUR, api_as, judged, make_contest, make_course, make_user, start

CHINESE = {"Accept-Language": "zh-CN"}
NAMES = {"AC", "AI", "CSV", "GB", "GBK", "Big", "ICPC", "IOI", "Markdown", "MiB", "UTC", "UTF", "WA", "XLSX"}
NAMES |= {"Go", "Java", "JavaScript", "PyPy", "Python", "Rust", "Unicode", "Windows", "Home", "End"}


def english_in(page):
    main = re.sub(
        r"(?s)<(script|code|template)\b.*?</\1>|http\S+", "", page.text.partition("<main")[2].partition(">")[2]
    )
    text = re.sub(
        r"<[^>]*>", lambda tag: " ".join(["", *re.findall(r'(?:label|holder|title)="(.*?)"', tag[0]), ""]), main
    )
    return set(re.findall("[A-Za-z]{2,}", html.unescape(text.partition("</main>")[0]))) - NAMES


def test_the_pages_of_a_course_leave_no_english(client, make_problem, languages_on_offer):
    teacher, student = make_user("王老师", role="teacher"), make_user("小明")
    course, problem = make_course(teacher, student, name="算法"), make_problem(owner=teacher, title="求和")
    homework = make_contest(course, "homework", problem, opens=-60, due=-30, late_hours=72, title="第一周")
    contest = make_contest(course, "contest", problem, opens=-3, due=-1, freeze_minutes=60, title="周赛")
    start(student, contest, contest.opens_at)
    judged(student, problem, "WA", contest, contest.opens_at + HOUR / 2)
    judged(student, problem, "WA", homework)
    for points in (10, 20):
        overriding.override(teacher, homework, student, problem, points, "思路正确")
    in_course = [f"/courses/{course.pk}/{it}" for it in ("", "grades/", "people/", "people/roster/", "settings/copy/")]
    parts = ("", "board/", "edit/", "grades/", f"grades/{student.pk}/", "insight/sum/", "similarity/", "students/")
    in_work = [f"/contests/{work.pk}/{it}" for work in (homework, contest) for it in parts]
    own = ["/courses/", "/contests/", in_course[1], in_work[0], f"/contests/{contest.pk}/board/"]
    for user, addresses in ((teacher, in_course + in_work), (student, own)):
        client.force_login(user)
        for address in addresses:
            page = client.get(address, headers=CHINESE)
            assert (address, page.status_code, english_in(page) - {"sum"}) == (address, 200, set())
    assert "frozen" in english_in(client.get(own[-1]))


def test_a_shared_board_reaches_each_reader_in_their_language(client, teacher, student, problem, monkeypatch):
    monkeypatch.setattr("judge.standings.sharing.FRESH_SECONDS", 60)
    contest = make_contest(None, "contest", problem, owner=teacher)
    start(student, contest, contest.opens_at)
    judged(student, problem, "WA", contest)
    address = f"/contests/{contest.pk}/board/table/"
    english = client.get(address)
    chinese = client.get(address, headers=CHINESE | {"If-None-Match": english["ETag"]})
    assert ("1 try" in english.text, "1 次" in chinese.text, "try" in chinese.text) == (True, True, False)
    assert client.get(address).text == english.text


def test_an_exported_gradebook_is_the_same_in_both_languages(client, teacher, student, problem):
    homework = make_contest(make_course(teacher, student), "homework", problem, opens=-3, due=-1, late_hours=9)
    judged(student, problem, "AC", homework)
    client.force_login(teacher)
    assert 'title="迟交 1 天"' in client.get(f"/contests/{homework.pk}/grades/", headers=CHINESE).text
    english, chinese = (client.get(f"/contests/{homework.pk}/grades/export/", headers=it).text for it in ({}, CHINESE))
    assert "1 day late" in english
    assert chinese == english


def test_a_roster_that_was_previewed_in_one_language_is_applied_in_the_other(teacher):
    course = make_course(teacher)
    with translation.override("zh-hans"):
        preview = preview_roster(teacher, course, text="学号,姓名\n7001,小明\n7001,小明\n")
    assert preview.notes == ["学号取自“学号”，姓名取自“姓名”。"]
    assert preview.plan.steps[1].note == "与第 2 行重复。"
    assert apply_roster(teacher, course, preview.ticket).created == 1


def test_a_change_is_told_in_its_readers_language_and_not_its_authors(teacher, make_problem):
    with translation.override("zh-hans"):
        change = changes.propose(teacher, make_problem(owner=teacher), Amendment(remove_tests=[2]))
    replies = (api_as(teacher).get(f"/api/v1/changes/{change.pk}/", headers=it) for it in ({}, CHINESE))
    assert [it.json()["differences"] for it in replies] == [["Removed: test 2."], ["删除：测试点 2。"]]


def test_of_the_reason_for_a_new_verdict_only_the_sites_own_sentence_is_translated():
    stored = reasons.reason_for_change(["tests", "limits"]) + " Sorry."
    assert reasons.in_words(stored) == stored == "The problem's tests and limits changed. Sorry."
    with translation.override("zh-hans"):
        assert reasons.in_words(stored) == "题目的测试点、限制已修改。 Sorry."
        assert reasons.in_words(reasons.REJUDGED) == "教师发起了重测。"
        assert reasons.in_words("The problem's author changed.") == "The problem's author changed."
