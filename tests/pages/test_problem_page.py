import re

import pytest
from asgiref.sync import async_to_sync

from problems import store

MODEL = [{"base_url": "http://127.0.0.1:1/v1", "model": "unused"}]


def attach(problem, name, content=b"<script>alert(1)</script>"):
    problem.attachments.create(name=name, content_hash=store.put([content]))
    return f"/problems/{problem.slug}/files/{name}"


@async_to_sync
async def body_of(reply):
    return b"".join([chunk async for chunk in reply.streaming_content])


def test_a_visitor_reads_the_statement_and_samples_but_no_hidden_test(client, make_problem):
    make_problem(title="<i>Sum</i>", credit="<u>Us</u>", time_limit_ms=1500)
    page = client.get("/problems/sum/").text
    for shown in ('class="math inline">a + b', "1 2\n", "1500 ms", "&lt;i&gt;Sum", "&lt;u&gt;Us", "Sign in to run"):
        assert shown in page
    assert "70001" not in page


def test_a_draft_and_its_files_are_for_its_teacher_alone(client, make_problem, student, teacher):
    problem = make_problem(published=False, owner=teacher)
    addresses = ["/problems/sum/", attach(problem, "figure.png")]
    client.force_login(student)
    assert [client.get(address).status_code for address in addresses] == [404, 404]
    client.force_login(teacher)
    assert [client.get(address).status_code for address in addresses] == [200, 200]
    page = client.get("/problems/sum/").text
    assert ">Draft<" in page
    assert f"/admin/problems/problem/{problem.pk}/change/" in page


def test_a_banner_says_why_the_site_cannot_judge(client, problem, request):
    assert "No judge worker is running." in client.get("/problems/sum/").text
    request.getfixturevalue("languages_on_offer")
    assert "cannot judge" not in client.get("/problems/sum/").text
    assert client.get("/trouble/").json() == {"trouble": ""}


@pytest.mark.parametrize(
    ("help_level", "servers", "levels", "reason"),
    [
        ("full", MODEL, ["hint", "explain", "full", "repair"], ""),
        ("hint", MODEL, ["hint"], "allows only"),
        ("none", MODEL, [], "turned AI help off"),
        ("full", [], [], "has no model"),
    ],
)
def test_only_help_that_will_work_is_offered(
    client, settings, make_problem, student, help_level, servers, levels, reason
):
    settings.OJ_LLM_SERVERS = servers
    make_problem(help_level=help_level)
    client.force_login(student)
    reply = client.get("/problems/sum/")
    assert re.findall(r'data-level="(\w+)"', reply.text) == levels
    assert reason in reply.text
    assert reply.context["data"]["explains"] is (help_level != "none")


def test_only_a_teacher_is_told_the_settings_that_add_a_model(client, problem, student, teacher):
    for user, is_told in (student, False), (teacher, True):
        client.force_login(user)
        assert ("OJ_LLM_MODEL" in client.get("/problems/sum/").text) is is_told


def test_only_a_submission_that_one_may_see_opens_in_the_editor(client, problem, make_submission, student, teacher):
    own, other = make_submission(student, problem), make_submission(teacher, problem, source="the teacher's")
    client.force_login(student)
    assert client.get("/problems/sum/", {"open": own.pk}).context["data"]["opened"]["source"] == own.source
    for pk in (other.pk, "x", "²", "9" * 5000):
        data = client.get("/problems/sum/", {"open": pk}).context["data"]
        assert (data["opened"], data["submission"]["id"]) == (None, own.pk)


def test_an_image_is_served_whole_and_then_from_the_browsers_cache(client, problem):
    content = bytes(range(256)) * 3000
    address = attach(problem, "größe 1.PNG", content)
    reply = client.get(address)
    assert (reply["Content-Type"], body_of(reply)) == ("image/png", content)
    again = client.get(address, headers={"if-none-match": reply["ETag"]})
    assert (again.status_code, again["Content-Security-Policy"]) == (304, reply["Content-Security-Policy"])


@pytest.mark.parametrize("name", ["page.html", "script.js", "drawing.svg", "drawing.svg.xml", "bare"])
def test_no_attachment_can_run_as_part_of_the_site(client, problem, name):
    reply = client.get(attach(problem, name))
    assert reply["Content-Security-Policy"].startswith("sandbox; default-src 'none'")
    assert reply["X-Content-Type-Options"] == "nosniff"
    if name != "drawing.svg":
        assert reply["Content-Type"] == "application/octet-stream"
        assert reply["Content-Disposition"].startswith("attachment")


@pytest.mark.parametrize("name", ["missing.png", "..%2F..%2Fsecret_key", "a%00b"])
def test_a_name_that_is_no_attachment_is_not_found(client, problem, name):
    assert client.get(f"/problems/sum/files/{name}").status_code == 404
