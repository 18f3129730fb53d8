import csv
import io

import jsonschema
import openpyxl
import pytest
from django.core.exceptions import PermissionDenied
from django.db import connection
from django.test.utils import CaptureQueriesContext
from django.utils import timezone

from teaching.comments import add_comment
from teaching.grades.books import course_book, work_book
from teaching.grades.overriding import excuse, lift, override
from teaching.grades.own import own_grades
from teaching.insight import progress_in
from teaching.models import Override
from tests.courses.building import HOUR, api_as, judged, make_contest, make_user, start


@pytest.fixture
def work(course, student, problem):
    work = make_contest(course, "homework", problem, opens=-3, due=-1)
    judged(student, problem, "WA", work, work.opens_at, score=50)
    return work


def test_the_total_weighs_the_work_that_is_due_and_not_excused(course, teacher, student, problem, work):
    def total():
        return course_book(teacher, course).rows[0].total

    heavy = make_contest(course, "homework", problem, opens=-3, due=-1, weight=3)
    make_contest(course, "homework", problem)
    make_contest(course, "homework", problem, opens=-3, due=-1, published=False)
    make_contest(course, "homework", opens=-3, due=-1)
    assert total() == own_grades(student, course).total == 12.5
    excusal = excuse(teacher, heavy, student, "Ill")
    assert total() == 50
    lift(teacher, excusal, "Well again")
    assert total() == 12.5
    heavy.participations.create(user=student, extra_minutes=120)
    assert total() == 50
    excuse(teacher, work, student, "Ill")
    assert total() is None


def test_a_student_s_grades_are_the_same_whatever_is_withheld(client, course, teacher, student, problem, work):
    def seen():
        page = client.get(f"/courses/{course.pk}/grades/").text
        return page[page.index("<main") :], api_as(student).get(f"/api/v1/courses/{course.pk}/grades/mine/").json()

    client.force_login(student)
    exam = make_contest(course, "exam", problem, opens=-3, due=-1)
    start(student, exam, exam.opens_at)
    before = seen()
    add_comment(teacher, judged(student, problem, "AC", exam, exam.opens_at), "Neat")
    override(teacher, exam, student, problem, 90, "A private note")
    assert seen() == before
    assert (before[1]["total"], course_book(teacher, course).rows[0].total) == (50, 70)
    exam.released_at = timezone.now()
    exam.save()
    page, mine = seen()
    assert (mine["total"], "1 new comment" in page, "A private note" in page + str(mine)) == (70, True, False)


@pytest.mark.parametrize("times", [{"opens": 1, "due": 2}, {}])
def test_own_grades_name_no_problem_before_the_start(client, course, student, make_problem, times):
    make_contest(course, "contest", make_problem("surprise", published=False), **times)
    client.force_login(student)
    for address in (f"/courses/{course.pk}/grades/", f"/api/v1/courses/{course.pk}/grades/mine/"):
        assert "contest" in (text := client.get(address).text.lower())
        assert "surprise" not in text


def staff_addresses(work):
    ends = "grades/", "grades/export/", "insight/", "insight/sum/"
    both = [f"/courses/{work.course_id}/grades/export/", *(f"/contests/{work.pk}/{end}" for end in ends)]
    api = [*both, f"/courses/{work.course_id}/grades/", f"/contests/{work.pk}/overrides/"]
    return [*both, f"/contests/{work.pk}/grades/{work.course.students()[0].pk}/", *(f"/api/v1{it}" for it in api)]


def test_grades_and_insight_are_for_the_course_s_staff(client, work, student, assistant):
    for user, status in [(assistant, 200), (student, 403), (make_user("other", role="teacher"), 404)]:
        client.force_login(user)
        assert {client.get(address).status_code for address in staff_addresses(work)} == {status}


def test_the_actions_check_the_role_themselves(work, teacher, student, problem):
    for action, *arguments in [
        (course_book, work.course),
        (work_book, work),
        (progress_in, work),
        (override, work, student, problem, 100, "Mine"),
        (excuse, work, student, "Mine"),
        (lift, excuse(teacher, work, student, "Ill"), "Mine"),
    ]:
        with pytest.raises(PermissionDenied):
            action(student, *arguments)


def test_the_number_of_queries_does_not_grow(client, monkeypatch, course, work, assistant, student, make_problem):
    def counts():
        found = []
        own = [f"/courses/{course.pk}/grades/", "/submissions/"]
        for user, addresses in [(assistant, staff_addresses(work) + own), (student, own)]:
            client.force_login(user)
            for address in addresses:
                with CaptureQueriesContext(connection) as queries:
                    assert client.get(address).status_code == 200
                found.append(len(queries))
        return found

    monkeypatch.setattr("contests.standpoint.FRESH_SECONDS", 600)
    override(assistant, work, student, work.tasks.get().problem, 1, "Why not")
    few = counts()
    for number in range(3):
        problem, user = make_problem(f"p{number}"), make_user(f"s{number}", course)
        work.tasks.create(problem=problem, position=number + 1)
        add_comment(assistant, judged(student, problem, "WA", make_contest(course, "homework", problem)), "Look")
        judged(user, work.tasks.first().problem, "WA", work, work.opens_at)
        override(assistant, work, student, problem, 1, "Why not")
    assert counts() == few


def test_replies_have_the_documented_shapes(client, work, teacher, student):
    schema = client.get("/api/v1/schema/?format=json").json()
    excuse(teacher, work, student, "Ill")
    for user, path in [
        (student, "courses/{course}/grades/mine/"),
        (teacher, "courses/{course}/grades/"),
        *((teacher, f"contests/{{contest}}/{end}/") for end in ("grades", "insight", "insight/{slug}")),
    ]:
        reply = api_as(user).get("/api/v1/" + path.format(course=work.course_id, contest=work.pk, slug="sum")).json()
        shape = schema["paths"][f"/api/v1/{path}"]["get"]["responses"]["200"]["content"]["application/json"]["schema"]
        filled = {name: value for name, value in reply.items() if name not in ("next", "previous")}
        jsonschema.validate(filled, shape | {"components": with_nulls(schema["components"])})


def with_nulls(shape):
    """OpenAPI 3.0 writes `nullable` where JSON Schema has a type."""
    if not isinstance(shape, dict):
        return shape
    shape = {key: with_nulls(value) for key, value in shape.items()}
    return {"anyOf": [shape, {"type": "null"}]} if shape.get("nullable") is True else shape


def test_the_book_is_searched_and_filtered_by_section(course, teacher, work):
    make_user("e", course, first_name="Émile", last_name="Zola").memberships.update(section="B", student_id="007")
    for query, names in [("search=zola+émile", ["e"]), ("search=007", ["e"]), ("section=B", ["e"]), ("section=A", [])]:
        rows = api_as(teacher).get(f"/api/v1/courses/{course.pk}/grades/?{query}").json()["results"]
        assert [row["user"] for row in rows] == names


def test_in_exports_and_pages_text_stays_text(client, course, teacher, student, problem, work):
    student.first_name, student.last_name = "=1+1", "<b>"
    student.save()
    student.memberships.update(student_id="007")
    judged(student, problem, "SE", work, work.opens_at + HOUR)
    client.force_login(teacher)
    assert "=1+1 &lt;b&gt;" in client.get(f"/courses/{course.pk}/grades/").text
    book = client.get(f"/courses/{course.pk}/grades/export/?kind=xlsx").content
    cells = openpyxl.load_workbook(io.BytesIO(book)).active[2]
    assert [it.value for it in cells] == ["007", "student", "=1+1 <b>", None, 50, 50, "Homework: pending"]
    assert cells[2].data_type == "s"
    text = client.get(f"/api/v1/contests/{work.pk}/grades/export/").content.decode("utf-8-sig")
    assert list(csv.reader(io.StringIO(text)))[1] == ["007", "student", "'=1+1 <b>", "", "50", "50", "A: pending"]


def test_overrides_keep_who_and_why(work, teacher, assistant):
    address, given = f"/api/v1/contests/{work.pk}/overrides/", {"user": "student", "problem": "sum", "reason": "Style"}
    for _ in range(2):
        assert api_as(assistant).post(address, given | {"points": 60}).status_code == 201
    second = api_as(teacher).post(address, given | {"points": 65}).json()
    assert work_book(teacher, work).rows[0].total == 65
    for reason in ("A mistake", "Again"):
        assert api_as(assistant).post(f"{address}{second['id']}/lift/", {"reason": reason}).status_code == 200
    assistant.delete()
    history = api_as(teacher).get(address).json()["results"]
    assert [(it["points"], it["set_by"], it["lifted_by"], it["lift_reason"]) for it in history] == [
        (65, "teacher", "assistant", "A mistake"),
        (60, "assistant", "teacher", "Replaced by a later override."),
    ]
    assert work_book(teacher, work).rows[0].total == 50


def test_a_bad_override_is_refused_and_saves_nothing(client, work, teacher, student):
    client.force_login(teacher)
    page, task = f"/contests/{work.pk}/grades/{student.pk}/", work.tasks.get().pk
    good = {"user": "student", "problem": "sum", "task": task, "points": "5", "reason": "Why", "action": "override"}
    for bad in [
        *({"points": points} for points in ("101", "-1", "nan", "inf", "", "x")),
        *({"reason": reason} for reason in (" ", "a\0b", "x" * 1001)),
        {"problem": "other", "task": "9" * 30},
    ]:
        assert client.post(page, good | bad).status_code == 400
        assert api_as(teacher).post(f"/api/v1/contests/{work.pk}/overrides/", good | bad).status_code == 400
    assert not Override.objects.exists()
    assert client.post(page, good).status_code == client.post(page, good | {"action": "excuse"}).status_code == 302
    assert client.post(page, good | {"action": "lift", "override": Override.objects.first().pk}).status_code == 302
    [grade] = work_book(teacher, work).rows[0].grades
    assert (grade.total, grade.excused) == (5, False)
