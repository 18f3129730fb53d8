import http.client
import json
from contextlib import closing

import pytest
from django.test.client import BOUNDARY, MULTIPART_CONTENT, encode_multipart
from playwright.sync_api import expect

from tests.import_files import contest, package, upload, zipped
from tests.site import eventually

IMPORTS, ADMIN = "/api/v1/imports/", "/admin/problems/problem/import/"
SIGN_IN = "from django.test import Client; c = Client(); c.force_login(User.objects.get(username='author'))"


@pytest.fixture(scope="module")
def site(start_site):
    return start_site()


@pytest.fixture(scope="module")
def token(site):
    return site.token("author", "teacher")


def post(site, path, token, body=None, **headers):
    headers = {"Content-Type": MULTIPART_CONTENT, **({"Authorization": f"Bearer {token}"} if token else {}), **headers}
    with closing(http.client.HTTPConnection(site.url.removeprefix("http://"), timeout=120)) as connection:
        connection.request("POST", path, body, headers)
        reply = connection.getresponse()
        return reply.status, reply.read().decode()


def test_a_large_upload_gets_its_time_limit_from_the_sites_sandbox(site, token):
    files = package(**{".timelimit": None, "submissions/accepted/a.py": "print(3)", "padding": bytes(17 << 20)})
    status, text = post(site, f"{IMPORTS}?wait=true", token, encode_multipart(BOUNDARY, {"packages": upload(files)}))
    job = json.loads(text)
    assert (status, job["status"], job["created"]) == (201, "done", 1)
    assert "slowest accepted solution, accepted/a.py" in " ".join(job["packages"][0]["notes"])
    assert list(site.events(token, f"imports/{job['id']}/events/")) == [("import", job), ("end", {})]
    assert eventually(lambda: not list(site.folder.glob("data/uploads/*")))


def test_an_upload_is_refused_before_any_of_it_is_sent(site, token):
    def status(path, token, size):
        return post(site, path, token, **{"Content-Length": str(size)})[0]

    assert [status(IMPORTS, who, 1000) for who in ("", "wrong", site.token())] == [401, 401, 403]
    assert status(ADMIN, "", 1000) == 403
    assert status(IMPORTS, token, (1 << 30) + 1) == 413


def test_a_client_that_sends_all_before_it_reads_still_learns_why(site):
    assert post(site, IMPORTS, "wrong", bytes(30 << 20)) == (401, '{"detail":"Invalid token."}')
    status, text = post(site, "/api/v1/runs/", "", (bytes(1 << 20) for _ in range(30)))  # of no stated length
    assert (status, "16 MiB" in text) == (413, True)


def test_a_teacher_imports_a_folder_and_finds_the_outcome_again(site, token, browser, tmp_path):
    files = contest("größe", "b") | package("Bad", "c/", **{"data/secret/2.in": "1"})
    for path, content in (files | {"d.zip": zipped(package("Zipped"))}).items():
        (file := tmp_path / "round" / path).parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(content if isinstance(content, bytes) else content.encode())
    page, complaints = browser.new_page(), []
    page.on("console", lambda message: message.type == "error" and complaints.append(message.text))
    page.on("pageerror", lambda error: complaints.append(str(error)))
    session = site.manage("shell", "-c", f"{SIGN_IN}; print(c.session.session_key)").stdout.split()[-1]
    page.context.add_cookies([{"name": "sessionid", "value": session, "url": site.url}])

    page.goto(site.url + ADMIN)
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_role("alert")).to_have_text("Choose a file or a folder.")
    page.get_by_label("Or a folder").set_input_files(tmp_path / "round")
    page.get_by_role("button", name="Import").click()
    expect(page.locator("#state")).to_contain_text("The import is done", timeout=60_000)
    expect(page.locator("#imported a")).to_have_text(["Zipped", "B", "GRÖSSE"])
    expect(page.locator("#refused")).to_contain_text("2.in")

    page.goto(site.url + ADMIN)
    page.get_by_role("link", name="d.zip, round.zip").click()
    expect(page.locator("#imported")).to_contain_text("größe")
    assert complaints == []
