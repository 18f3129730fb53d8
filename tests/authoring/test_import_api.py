import asyncio

import pytest
from rest_framework.test import APIClient

from accounts.models import Role, User
from accounts.tokens import issue_token
from authoring.models import Import
from problems import store
from problems.models import Problem
from tests.import_files import contest, take_a_turn, upload

IMPORTS = "/api/v1/imports/"


def api_of(user):
    return APIClient(headers={"Authorization": f"Bearer {issue_token(user)}"})


@pytest.fixture
def api(teacher):
    return api_of(teacher)


def test_an_import_is_read_again_by_its_owner_alone(api, student):
    files = [upload(contest("a")), upload(b"", "empty.zip")]
    reply = api.post(IMPORTS, {"packages": files, "publish": "true"}, format="multipart")
    assert (reply.status_code, reply.json()["status"], reply.json()["packages"]) == (201, "queued", [])
    take_a_turn()
    job = api.get(address := f"{IMPORTS}{reply.json()['id']}/").json()
    assert (job["status"], job["created"], job["updated"], job["refused"]) == ("done", 1, 0, 1)
    assert [(it["file"], it["problem"], it["published"], bool(it["errors"])) for it in job["packages"]] == [
        ("set.zip", "a", True, False),
        ("empty.zip", None, False, True),
    ]
    assert api.get(IMPORTS).json()["results"] == [{name: job[name] for name in job if name != "packages"}]
    colleague = api_of(User.objects.create_user("colleague", role=Role.TEACHER))
    assert colleague.get(IMPORTS).json()["count"] == 0
    for path in (address, f"{address}events/"):
        assert [it.get(path).status_code for it in (colleague, api_of(student), APIClient())] == [404, 403, 401]


@pytest.mark.parametrize(("count", "said"), [(0, "packages"), (101, "at most 100 files")])
def test_too_few_or_too_many_files_are_refused(api, count, said):
    reply = api.post(IMPORTS, {"packages": [upload(b"x") for _ in range(count)], "publish": 1}, format="multipart")
    assert (reply.status_code, said in reply.json()["detail"], Import.objects.count()) == (400, True, 0)


def test_an_exported_problem_imports_again(api, problem):
    async def read(reply):
        return b"".join([chunk async for chunk in reply.streaming_content])

    reply = api.get("/api/v1/problems/sum/package/", headers={"Accept": "application/zip"})
    assert (reply["Content-Type"], reply["Content-Disposition"]) == (
        "application/zip",
        'attachment; filename="sum.zip"',
    )
    api.post(IMPORTS, {"packages": upload(asyncio.run(read(reply)))}, format="multipart")
    copy = take_a_turn().packages.get().problem
    first, second = (list(it.tests.values_list("is_sample", "input_hash", "answer_hash")) for it in (problem, copy))
    assert (copy.slug, copy.statement.strip(), second) == ("sum-2", problem.statement, first)


def test_only_a_problems_teacher_exports_it(api, make_problem, student):
    make_problem(owner=User.objects.create_user("colleague", role=Role.TEACHER))
    clients, address = (api, api_of(student), APIClient()), "/api/v1/problems/sum/package/"
    assert [client.get(address).status_code for client in clients] == [403, 403, 401]
    Problem.objects.update(published=False)
    assert [client.get(address).status_code for client in clients] == [404, 404, 401]


def test_an_export_tells_what_other_judges_lack_and_why_it_fails(api, make_problem):
    problem = make_problem(time_factors={"java": 2}, hidden=[("only here\n", "1\n")])
    assert "the same time" in api.get("/api/v1/problems/sum/package/")["Assay-Notes"]
    store.path(problem.tests.last().input_hash).unlink()
    reply = api.get("/api/v1/problems/sum/package/")
    assert (reply.status_code, "missing from the store" in reply.json()["detail"]) == (409, True)
