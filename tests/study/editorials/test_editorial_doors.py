import pytest

from aiassist.models import EditorialReading
from aiassist.prompting import messages_for
from ojsite.own_data import sections
from tests.courses.building import api_as, make_contest, make_course

PAGE, REST, SECRET = "/problems/sum/editorial/", "/api/v1/problems/sum/editorial/", "the-whole-trick"


@pytest.fixture
def problem(make_problem):
    return make_problem(editorial=f"Use **{SECRET}**.<script>alert(1)</script>")


def test_the_page_asks_once_and_then_shows_it(client, student, problem):
    client.force_login(student)
    statement = client.get("/problems/sum/").text
    assert (PAGE in statement, SECRET in statement) == (True, False)
    asking = client.get(PAGE).text
    assert ("counts as help" in asking, SECRET in asking, EditorialReading.objects.count()) == (True, False, 0)
    for shown in (client.post(PAGE, follow=True), client.get(PAGE)):
        assert f"<strong>{SECRET}</strong>" in shown.text
        assert "<script>alert" not in shown.text
    assert [row["slug"] for row in sections.SMALL["editorials_read"](student, {})] == ["sum"]


def test_homework_closes_an_editorial_that_was_read_and_says_why(client, teacher, student, problem):
    client.force_login(student)
    api = api_as(student)
    texts = [ask(REST).json()["editorial"] for ask in (api.get, api.post, api.get)]
    assert texts == [None, problem.editorial, problem.editorial]
    assert EditorialReading.objects.get().user == student
    make_contest(make_course(teacher, student), "homework", problem)
    for reply in (client.get(PAGE), client.post(PAGE), api.get(REST), api.post(REST)):
        assert (reply.status_code, SECRET in reply.text, "no full solutions" in reply.text) == (403, False, True)


def test_a_problem_without_one_says_so(client, student, make_problem):
    make_problem()
    client.force_login(student)
    assert PAGE not in client.get("/problems/sum/").text
    for reply in (client.get(PAGE), api_as(student).get(REST)):
        assert (reply.status_code, "has no editorial" in reply.text) == (404, True)


def test_the_problems_own_reply_and_prompts_hold_nothing_of_it(student, problem):
    reply = api_as(student).get("/api/v1/problems/sum/")
    assert (reply.json()["has_editorial"], SECRET in reply.text) == (True, False)
    assert SECRET not in str(messages_for("hint", problem, "python"))
