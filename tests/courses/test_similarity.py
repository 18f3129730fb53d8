import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from judge.engine.child_process import PastLimits
from judge.queue.events import wait_until_done
from judge.queue.job import Priority
from judge.queue.queues import QUEUES
from judge.similarity.comparing import compare
from teaching.grades.work import grades_in
from teaching.models import SimilarityCheck, SimilarProgram
from teaching.similarity import working
from teaching.similarity.reading import matches_of
from tests.courses.alike import disguised, program
from tests.courses.building import HOUR, api_as, judged, make_contest, make_course, make_user

CHECKS = "/api/v1/similarity-checks/"


@pytest.fixture
def work(teacher, problem):
    return make_contest(make_course(teacher), "homework", problem, opens=-10)


@pytest.fixture
def hand_in(work, problem):
    def hand_in(name, source, hours_ago=1, to=work, verdict="AC"):
        user = make_user(name, to.course) if isinstance(name, str) else name
        return judged(user, problem, verdict, to, timezone.now() - hours_ago * HOUR, source=source)

    return hand_in


@pytest.fixture
def check(teacher, work, monkeypatch):
    monkeypatch.setattr(working, "compare_in_process", compare)

    def check(**options):
        started = api_as(teacher).post(CHECKS, {"contest": work.pk, **options}, format="json")
        assert started.status_code == 201
        [kind] = working.CHECKS.kinds
        kind.work(kind.claim(Priority.LIVE))
        return SimilarityCheck.objects.get(pk=started.data["id"])

    return check


def names(user, check):
    return [[[it.username for it in group] for group in match.groups] for match in matches_of(user, check)]


def test_staff_see_a_pair_with_its_lines_and_who_was_first(teacher, work, hand_in, check, client):
    hand_in("later", "# <script>\n" + disguised(1)), hand_in("first", program(1), 5), hand_in("alone", program(2))
    grades, done = grades_in(work), check()
    assert grades_in(work) == grades
    api = api_as(make_user("assistant", work.course, "assistant"))
    assert api.get(f"{CHECKS}{done.pk}/").data["tasks"][0]["compared"] == 3
    [match] = api.get(f"{CHECKS}{done.pk}/matches/").data["results"]
    pair = api.get(f"{CHECKS}{done.pk}/matches/{match['id']}/").json()
    assert [it["username"] for it in pair["authors"]] == ["first", "later"]
    assert [(it["first"][1], it["second"][1]) for it in pair["passages"]][-1] == (23, 20)  # the last is now the first
    assert "not a verdict" in pair["caution"]

    client.force_login(teacher)
    address = f"/contests/{work.pk}/similarity/{done.pk}/{match['id']}/"
    assert address in client.get(f"/contests/{work.pk}/similarity/").text
    page = client.get(address).text
    assert all(it in page for it in ['id="a3" href="#b3"', 'id="b3" href="#a3"', "# &lt;script&gt;", "not a verdict"])
    for wrong in ("x", "1" * 30):
        assert client.get(address, {"submission": wrong}).status_code == 404
        assert api.get(f"{CHECKS}{done.pk}/matches/{match['id']}/", {"submission": wrong}).status_code == 400


def test_students_and_outsiders_cannot_tell_that_a_check_was_run(work, hand_in, check, client):
    student = hand_in("first", program(1)).user
    hand_in("later", disguised(1))
    done = check()
    match = done.matches.get().pk
    for user, refusal in [(student, 403), (make_user("other", role="teacher"), 404)]:
        api = api_as(user)
        assert api.get(CHECKS).data["results"] == []
        assert api.post(CHECKS, {"contest": work.pk}).status_code == refusal
        for part in ("", "events/", "matches/", f"matches/{match}/"):
            assert api.get(f"{CHECKS}{done.pk}/{part}").status_code == 404
        client.force_login(user)
        for part in ("", f"{done.pk}/", f"{done.pk + 1}/", f"{done.pk}/{match}/"):
            assert client.get(f"/contests/{work.pk}/similarity/{part}").status_code == refusal
        assert "imilarity" not in client.get(f"/contests/{work.pk}/").text


def test_it_compares_the_submission_that_counts_or_the_latest(teacher, hand_in, check):
    hand_in("first", program(1), 5)
    hand_in(hand_in("later", disguised(1), 3).user, program(2), verdict="WA")
    hand_in("before_it_opened", program(1), 20)
    assert names(teacher, check()) == [[["first"], ["later"]]]
    assert names(teacher, check(which="latest")) == []


def test_the_problems_starter_is_left_out(teacher, problem, hand_in, check):
    hand_in("one", program(9, count=6) + program(1)), hand_in("two", program(9, count=6) + program(2))
    assert names(teacher, check())
    problem.frames = {"python": {"starter": program(9, count=6)}}
    problem.save()
    assert names(teacher, check()) == []


def test_earlier_courses_are_the_teachers_own_and_shown_only_to_their_staff(teacher, work, problem, hand_in, check):
    own, foreign = (
        make_contest(make_course(it, name="Last year"), "homework", problem, opens=-100, due=-50)
        for it in (teacher, make_user("other", role="teacher"))
    )
    hand_in("senior", program(1), 60, own), hand_in("stranger", program(1), 60, foreign)
    again = hand_in("again", program(2), 60, own).user
    work.course.memberships.create(user=again)
    hand_in(again, program(2)), hand_in("junior", disguised(1))
    assert names(teacher, check()) == []
    done = check(earlier=True)
    assert names(teacher, done) == [[["senior"], ["junior"]]]
    assistant = make_user("assistant", work.course, "assistant")
    assert names(assistant, done) == []
    assert api_as(assistant).get(f"{CHECKS}{done.pk}/matches/{done.matches.get().pk}/").status_code == 404


def test_a_group_is_one_match_from_which_deleted_accounts_vanish(teacher, hand_in, check):
    rows = [hand_in(f"s{it}", "\n" * it + program(1), 9 - it) for it in range(4)]
    done = check()
    address = f"{CHECKS}{done.pk}/matches/{done.matches.get().pk}/"
    pair = api_as(teacher).get(address, {"submission": [rows[3].pk, rows[1].pk]}).data
    assert [(it["first"], it["second"]) for it in pair["passages"]] == [([2, 24], [4, 26])]
    rows[0].user.delete()
    assert names(teacher, done) == [[["s1", "s2", "s3"]]]
    rows[1].user.delete(), rows[2].user.delete()
    assert names(teacher, done) == []
    assert SimilarProgram.objects.get().submission == rows[3]


def test_the_list_takes_as_many_queries_for_many_matches_as_for_one(teacher, work, hand_in, check, client):
    client.force_login(teacher)
    counts = []
    for seeds in ([0], range(1, 8)):
        for it in seeds:
            hand_in(f"a{it}", program(it)), hand_in(f"b{it}", disguised(it))
        check()
        client.get(f"/contests/{work.pk}/similarity/")
        with CaptureQueriesContext(connection) as queries:
            assert client.get(f"/contests/{work.pk}/similarity/").text.count(">Compare<") == it + 1
        counts.append(len(queries))
    assert counts[0] == counts[1]


def test_a_failure_is_shown_as_one(teacher, work, hand_in, check, client, monkeypatch):
    def too_much(*_):
        raise PastLimits

    hand_in("one", program(1))
    monkeypatch.setattr(working, "compare_in_process", too_much)
    assert "too much time or memory" in check().error
    client.force_login(teacher)
    page = client.get(f"/contests/{work.pk}/similarity/").text
    assert "too much time or memory" in page
    assert "No two programs" not in page


def test_one_check_runs_at_a_time_and_the_last_few_are_kept(teacher, work, check, client):
    for _ in range(working.CHECKS_KEPT + 1):
        check()
    assert work.similarity_checks.count() == working.CHECKS_KEPT
    client.force_login(teacher)
    assert client.post(f"/contests/{work.pk}/similarity/", {"which": "latest"}, follow=True)["Refresh"]
    assert api_as(teacher).post(CHECKS, {"contest": work.pk}).status_code == 400


def test_a_check_needs_no_slot_of_judging_or_of_ai(transactional_db, teacher, work, hand_in):
    hand_in("first", program(1), 5), hand_in("later", disguised(1))
    with working.checking_similarity():
        started = working.start_check(teacher, work)
        assert not any(queue.waiting() for queue in QUEUES.values())
        assert wait_until_done(started, 60)
    assert names(teacher, started) == [[["first"], ["later"]]]


def test_a_check_outlives_the_account_that_started_it(teacher, work, hand_in, check, client):
    hand_in("a", program(1)), hand_in("b", disguised(1))
    done, colleague = check(), make_user("colleague", work.course, "teacher")
    teacher.delete()
    assert names(colleague, done) == [[["a"], ["b"]]]
    assert api_as(colleague).get(f"{CHECKS}{done.pk}/").data["started_by"] is None
    client.force_login(colleague)
    assert "Checked by a deleted account" in client.get(f"/contests/{work.pk}/similarity/").text
