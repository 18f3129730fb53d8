"""Boards through REST and pages."""

import csv
import io
import random
import re
import threading
from datetime import datetime, timedelta
from itertools import product
from zoneinfo import ZoneInfo

import openpyxl
import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from judge.actions import rejudge
from judge.models import Submission
from judge.standings import sharing
from teaching.grades.work import grades_in
from teaching.work.setting import change_work
from tests.courses.boards import entered, get, rows, sent
from tests.courses.building import HOUR, api_as, judged, make_contest, make_course, make_user, start


@pytest.fixture(autouse=True)
def unshared(monkeypatch):
    monkeypatch.setattr(sharing, "FRESH_SECONDS", 0)


@pytest.fixture
def course(teacher):
    return make_course(teacher)


@pytest.fixture
def make(course, problem, make_problem):
    second = make_problem("second", hidden=())

    def make(kind="contest", course=course, opens=-3, due=-1, **fields):
        return make_contest(course, kind, problem, second, opens=opens, due=due, **fields)

    return make


def judge(submission, verdict):
    Submission.objects.filter(pk=submission.pk).update(verdict=verdict, score=100 * (verdict == "AC"))


def page(client, user, contest, tail=""):
    client.force_login(user) if user else client.logout()
    return client.get(f"/contests/{contest.pk}/board/{tail}")


def test_only_wrong_tries_before_the_first_accepted_one_cost_time(make):
    [ann] = entered(contest := make(), "ann")
    for attempt in reversed([("CE", 0, 30), ("WA", 5, 10), ("AC", 5, 40), ("WA", 5, 50), ("AC", 9, 0)]):
        sent(ann, contest, *attempt)
    row = rows(ann, contest)["ann"]
    assert (row["score"], row["penalty"]) == (1, 25)
    assert row["cells"][0] == {"tries": 2, "pending": 0, "score": 1, "minute": 5, "first": True}


def test_the_board_does_not_depend_on_when_judging_ends(make):
    a, b = entered(contest := make(), "a", "b")
    slow = sent(a, contest, "", 1)
    sent(b, contest, "AC", 2)
    last = sent(a, contest, "", 119, 59)
    sent(b, contest, "AC", 120, task=1)
    judge(slow, "TLE")
    judge(last, "AC")
    board = rows(a, contest)
    assert [(it["score"], it["penalty"], it["cells"][0]["first"]) for it in board.values()] == [
        (1, 2, True),
        (1, 139, False),
    ]


def test_any_order_of_judging_gives_the_same_board(make, teacher):
    users, chance = entered(contest := make(), "a", "b", "c"), random.Random(1)
    verdicts = {
        sent(chance.choice(users), contest, "", chance.randrange(4), task=chance.randrange(2)): verdict
        for verdict in ["AC", "WA", "CE"] * 4
    }
    boards = set()
    for _ in range(3):
        rejudge(teacher, Submission.objects.all())
        for submission in chance.sample(list(verdicts), len(verdicts)):
            judge(submission, verdicts[submission])
            board = get(teacher, contest).content
        boards.add(board)
    assert len(boards) == 1


def test_a_frozen_board_is_the_same_byte_for_byte_whatever_the_verdicts(make, teacher, client, monkeypatch):
    # The form that switches the language has a token, which is masked at random for each page.
    monkeypatch.setattr("django.middleware.csrf._get_new_csrf_string", lambda: "a" * 32)
    ann, bob = entered(contest := make(course=None, owner=teacher, freeze_minutes=60), "ann", "bob")
    sent(bob, contest, "AC", 10, task=1)
    frozen = [sent(ann, contest, verdict, 60 + n) for n, verdict in enumerate(["CE", "AC", "WA"])]

    def public():
        replies = [get(it, contest) for it in (None, bob)] + [page(client, it, contest, "table/") for it in (bob, None)]
        replies += [client.get(f"/contests/{contest.pk}/board/"), client.get("/users/ann/")]
        replies += [get(bob, contest, "export/"), get(teacher, contest, "?public=true"), get(ann, contest)]
        assert {it.status_code for it in replies} == {200}
        return [(it.content, {k: v for k, v in it.headers.items() if k != "Expires"}) for it in replies]

    first = public()
    assert rows(bob, contest)["ann"]["cells"][0] == {
        "tries": 0,
        "pending": 3,
        "score": 0,
        "minute": None,
        "first": False,
    }
    for verdicts in [("AC", "AC", "AC"), ("WA", "TLE", "RJ"), ("", "SE", "CE")]:
        for submission, verdict in zip(frozen, verdicts, strict=True):
            judge(submission, verdict)
        assert public() == first


def test_a_solve_ten_minutes_in_takes_ten_minutes_in_any_zone(make, settings, problem, client):
    settings.TIME_ZONE = "Asia/Shanghai"
    opens = datetime(2024, 3, 1, 7, 55, tzinfo=ZoneInfo("Asia/Shanghai"))  # the UTC day ends meanwhile
    [ann] = entered(contest := make(opens_at=opens, due_at=opens + 2 * HOUR, freeze_minutes=30), "ann")
    sent(ann, contest, "AC", 10)
    assert rows(ann, contest)["ann"]["penalty"] == 10
    assert "1 Mar, 09:25 CST" in page(client, ann, contest).text


def test_a_student_sees_their_own_true_results_and_staff_switch(make, course, client):
    ann, bob = entered(contest := make(freeze_minutes=60), "ann", "bob")
    sent(ann, contest, "AC", 77)
    assistant = make_user("assistant", course, "assistant")
    assert get(ann, contest, "own/").json()["cells"][0] == {"tries": 1, "pending": 0, "score": 1, "minute": 77}
    assert [get(it, contest, "own/").status_code for it in (bob, assistant, None)] == [200, 404, 401]
    assert [rows(*it)["ann"]["score"] for it in [(assistant, contest), (assistant, contest, "?public=true")]] == [1, 0]
    assert rows(bob, contest, "?public=false")["ann"]["score"] == 0
    assert re.search(r'class="own">.*true results.*<b>77</b>', page(client, ann, contest, "table/").text)
    assert "77 min" not in page(client, bob, contest, "table/").text
    assert '<tr aria-current=true><td>1</td><th scope=row><a href="/users/bob/">' in page(client, bob, contest).text


@pytest.mark.parametrize(("counting", "points"), [("best", 60), ("last", 25)])
def test_ioi_points_are_those_of_the_gradebook(make, counting, points):
    [ann] = entered(contest := make(scoring="ioi", counting=counting), "ann")
    for minute, (verdict, score) in enumerate([("WA", 24), ("TLE", 10), ("CE", 0), ("SE", None)]):
        sent(ann, contest, verdict, minute, score=score, max_score=40)
    assert rows(ann, contest)["ann"]["score"] == grades_in(contest)[ann.pk].total == points


def test_the_board_of_homework_has_those_who_submitted_and_takes_off_for_lateness(make, course, teacher):
    ann, _ = make_user("ann", course), make_user("idle", course)
    sent(ann, contest := make("homework", late_hours=24, late_percent=10), "AC", 150)
    assert {name: row["score"] for name, row in rows(teacher, contest).items()} == {"ann": 90}


def test_those_who_started_are_on_the_board_and_staff_are_not(make, course, teacher):
    entered(contest := make(), "ann")
    contest.participations.create(user=make_user("extended", course), extra_minutes=5)
    start(teacher, contest)
    sent(teacher, contest, "AC", 1)
    assert list(rows(teacher, contest)) == ["ann"]


def test_who_may_see_which_board(make, course, teacher, client):
    member, outsider = make_user("member", course), make_user("outsider")
    expected = {  # for the teacher, a member, an outsider and a visitor
        make(): (200, 200, 404, 404),
        make(published=False): (200, 404, 404, 404),
        make(opens=1, due=2): (200, 403, 404, 404),
        make(withholds_results=True): (200, 403, 404, 404),
        make("homework"): (200, 403, 404, 404),
        make("exam", withholds_results=False): (200, 403, 404, 404),
        make(course=None, owner=teacher): (200, 200, 200, 200),
        make(course=None, owner=teacher, published=False): (200, 404, 404, 404),
        make(course=None, owner=teacher, due=1, duration_minutes=60): (200, 403, 403, 403),
    }
    for number, user in enumerate([teacher, member, outsider, None]):
        client.force_login(user) if user else client.logout()
        for (contest, statuses), tail in product(expected.items(), ["", "export/"]):
            assert get(user, contest, tail).status_code == statuses[number]
            shown = client.get(f"/contests/{contest.pk}/board/{tail and 'table/'}")
            assert shown.status_code == statuses[number]
    assert {client.get(f"{it}/contests/{'9' * 30}/board/").status_code for it in ("", "/api/v1")} == {404}


def test_personal_clocks_count_from_each_start_and_hide_what_lies_ahead(make, course, problem):
    contest = make(due=5, duration_minutes=60, freeze_minutes=10)
    early, late = make_user("early", course), make_user("late", course)
    began = start(early, contest, contest.opens_at + HOUR).started_at
    start(late, contest, contest.opens_at + timedelta(minutes=160))  # 20 minutes ago
    for verdict, minutes in [("WA", 15), ("AC", 30)]:
        judged(early, problem, verdict, contest, began + timedelta(minutes=minutes))
    sent(early, contest, "AC", 60 + 55, task=1)
    assert [(it["tries"], it["pending"], it["minute"]) for it in rows(late, contest)["early"]["cells"]] == [
        (1, 0, None),
        (0, 0, None),
    ]
    sent(late, contest, "AC", 160 + 12)
    board = rows(early, contest)
    assert [(it["pending"], it["minute"], it["first"]) for it in board["early"]["cells"]] == [
        (0, 30, False),
        (1, None, False),
    ]
    assert (board["late"]["penalty"], board["late"]["cells"][0]["first"]) == (12, True)


def test_a_teacher_reveals_once_it_is_over_for_everyone(make, course, teacher, client):
    ann, bob = entered(contest := make(freeze_minutes=60), "ann", "bob")
    sent(ann, contest, "AC", 30)
    sent(bob, contest, "AC", 70)
    sent(bob, contest, "AC", 80, task=1)
    assistant = make_user("assistant", course, "assistant")

    def reveal(user):
        return api_as(user).post(f"/api/v1/contests/{contest.pk}/board/reveal/").status_code

    extension = contest.participations.get(user=ann)
    extension.extra_minutes = 120
    extension.save()
    assert (reveal(teacher), get(teacher, contest, "steps/").status_code) == (400, 400)
    assert page(client, teacher, contest, "ceremony/").status_code == 302
    extension.extra_minutes = 1
    extension.save()
    assert [reveal(it) for it in (ann, assistant, make_user("outsider"), None)] == [403, 403, 404, 401]
    assert get(ann, contest, "steps/").status_code == page(client, ann, contest, "ceremony/").status_code == 403
    steps = get(assistant, contest, "steps/").json()["steps"]
    assert [(it["username"], it["task"], it["moves_from"], it["moves_to"]) for it in steps] == [
        ("bob", "A", 1, 1),
        ("bob", "B", 1, 0),
    ]
    assert page(client, teacher, contest, "reveal/").status_code == 405
    assert list(rows(ann, contest)) == ["ann", "bob"]

    assert client.post(f"/contests/{contest.pk}/board/reveal/").status_code == 302
    assert list(rows(ann, contest)) == ["bob", "ann"]
    assert reveal(teacher) == 204
    assert get(teacher, contest, "steps/").json()["steps"] == steps

    change_work(teacher, contest, due_at=contest.due_at + 3 * HOUR)
    assert get(ann, contest).json()["frozen"]


def test_open_boards_share_one_reading_until_it_is_stale(make, monkeypatch, client):
    ann, bob = entered(contest := make(), "ann", "bob")
    submission = sent(ann, contest, "AC", 70)
    monkeypatch.setattr(sharing, "FRESH_SECONDS", 600)
    etag = get(ann, contest)["ETag"]
    with CaptureQueriesContext(connection) as queries:
        assert api_as(bob).get(f"/api/v1/contests/{contest.pk}/board/", HTTP_IF_NONE_MATCH=etag).status_code == 304
        assert page(client, bob, contest, "table/").status_code == 200
    assert not [it for it in queries if "judge_submission" in it["sql"]]

    contest.freeze_minutes = 60
    contest.save()
    assert rows(bob, contest)["ann"]["score"] == 0
    judge(submission, "WA")
    for reading in sharing._readings.values():
        reading.stale_at = 0
    assert get(ann, contest, "own/").json()["score"] == 0


def test_those_who_ask_at_once_wait_for_one_computation():
    reading, made, together = sharing.Reading(None), [], threading.Barrier(8)

    def ask():
        together.wait()
        reading.once("board", lambda: made.append(threading.Event().wait(0.02)))

    threads = [threading.Thread(target=ask) for _ in range(8)]
    for act, thread in product(["start", "join"], threads):
        getattr(thread, act)()
    assert len(made) == 1


def test_the_number_of_queries_does_not_grow(make, teacher, client):
    contest, counts = make(freeze_minutes=60), []
    client.force_login(teacher)
    for names in ("a", "bcdefg"):
        for user in entered(contest, *names):
            sent(user, contest, "AC", 70)
        with CaptureQueriesContext(connection) as queries:
            for address in ["/contests/{}/board/", "/contests/{}/board/ceremony/", "/api/v1/contests/{}/board/"]:
                assert client.get(address.format(contest.pk)).status_code == 200
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_name_stays_text_on_the_page_and_in_a_sheet(make, teacher, client):
    [odd] = entered(contest := make(), "=1+<b>/")
    sent(odd, contest, "WA", 1)
    sent(odd, contest, "AC", 2)
    assert ">=1+&lt;b&gt;/</a>" in page(client, teacher, contest).text
    head, line = csv.reader(io.StringIO(get(teacher, contest, "export/").content.decode("utf-8-sig")))
    assert head[:7] == ["Rank", "Username", "Solved", "Penalty", "Last solve", "A minute", "A tries"]
    assert line == ["1", "'=1+<b>/", "1", "22", "2", "2", "2", "", "0", "0"]
    sheet = openpyxl.load_workbook(io.BytesIO(get(teacher, contest, "export/?kind=xlsx").content)).active
    assert (sheet["B2"].value, sheet["B2"].data_type, sheet["D2"].value) == ("=1+<b>/", "s", 22)
    assert get(teacher, contest, "export/?kind=pdf").status_code == 400


def test_your_row_is_shown_apart_when_it_is_on_another_page(make, client, monkeypatch):
    monkeypatch.setattr("ojsite.pages.courses.boards.PAGE_SIZE", 1)
    _, bob = entered(contest := make(), "ann", "bob")
    assert ['class="own"' in page(client, bob, contest, f"table/?page={n}").text for n in "12"] == [True, False]
