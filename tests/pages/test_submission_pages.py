import re

import pytest
from django.db import connection
from django.test.utils import CaptureQueriesContext

from accounts.models import Role, User


def listed(client, **query):
    return [int(pk) for pk in re.findall(r'href="/submissions/(\d+)/"', client.get("/submissions/", query).text)]


@pytest.mark.parametrize("address", ["/submissions/", "/submissions/1/"])
def test_a_visitor_is_asked_to_sign_in(client, db, address):
    assert client.get(address).url == f"/accounts/login/?next={address}"


def test_a_submission_is_for_its_author_and_the_problems_teacher(
    client, make_problem, make_submission, student, teacher
):
    pk = make_submission(student, make_problem(owner=teacher)).pk
    strangers = [User.objects.create_user(f"other-{role}", role=role) for role in Role.values]
    for user in [student, teacher, *strangers]:
        client.force_login(user)
        seen = (listed(client), client.get(f"/submissions/{pk}/").status_code)
        assert seen == (([], 404) if user in strangers else ([pk], 200))


def test_filters_narrow_the_history(client, make_problem, make_submission, student):
    first = make_submission(student, make_problem("first"), "WA").pk
    second = make_submission(student, make_problem("second"), "AC", language="cpp").pk
    client.force_login(student)
    assert listed(client) == [second, first]
    assert listed(client, verdict="WA") == listed(client, problem="first") == [first]
    assert listed(client, language="cpp") == [second]
    assert "was left out" in client.get("/submissions/", {"problem": "\0"}).text


def test_the_history_takes_a_fixed_number_of_queries(client, make_problem, make_submission, student):
    client.force_login(student)
    counts = []
    for number in range(3):
        make_submission(student, make_problem(f"p{number}"))
        with CaptureQueriesContext(connection) as queries:
            client.get("/submissions/")
        counts.append(len(queries))
    assert len(set(counts)) == 1


def test_no_page_gives_a_student_more_of_a_hidden_test_than_its_verdict(
    client, problem, make_submission, student, teacher
):
    test = problem.tests.get(is_sample=False)
    result = {"verdict": "WA", "sample": False, "time_ms": 4321, "memory_kb": 54321, "stdout_truncated": False}
    result |= {"input_hash": test.input_hash, "answer_hash": test.answer_hash}
    result |= {"note": "a note", "stdout": "echoed", "stderr": "leaked"}
    pk = make_submission(student, problem, "WA", results=[result], time_ms=4321, memory_kb=54321).pk
    secrets = ["70001 70002", "140003\\n", "a note", "echoed", "leaked", ": 4321", ": 54321"]
    client.force_login(teacher)
    assert all(secret in client.get(f"/submissions/{pk}/").text for secret in secrets)
    client.force_login(student)
    pages = "".join(client.get(path).text for path in (f"/submissions/{pk}/", "/problems/sum/", "/submissions/"))
    assert [secret for secret in [*secrets, "4321 ms"] if secret in pages] == []


def test_a_submission_outlives_its_problems_withdrawal(client, make_problem, make_submission, student):
    pk = make_submission(student, make_problem(published=False), source="</script><b>").pk
    client.force_login(student)
    page = client.get(f"/submissions/{pk}/").text
    assert "&lt;/script&gt;&lt;b&gt;" in page
    assert "<b>" not in page
    assert "Open in editor" not in page
