"""One embedded site, on a small disk where one can be mounted: it is killed, filled up and cut off from a browser."""

import contextlib
import json
import os
import sqlite3
import subprocess
import urllib.error
import urllib.request
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.pages.driving import PASSWORD, PROBLEM, editor, expect_result, press, sign_up, write
from tests.site import OPENER, Site, eventually

SUM = "print(sum(map(int, input().split())))"
ENDLESS = "import time\ntime.sleep(60)"
SUBMISSIONS = "**/api/v1/submissions/"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    site = Site(tmp_path_factory.mktemp("site"), OJ_RATE_LIMITS="off", OJ_SANDBOX="local", OJ_JUDGE_SLOTS="2")
    site.disk = site.folder / "data"
    site.disk.mkdir()
    site.env["TMPDIR"] = str(site.disk)
    mount = f"mount -t tmpfs -o size=64m tmpfs '{site.disk}'"
    site.has_small_disk = subprocess.run(mount, shell=True, capture_output=True, check=False).returncode == 0
    try:
        site.serve()
        eventually(lambda: site.status("/healthz") == 200)
        site.teacher = site.token("teacher", "teacher")
        yield site
    finally:
        site.stop()
        if site.has_small_disk:
            subprocess.run(["umount", "--lazy", site.disk], check=True)


@pytest.fixture
def page(browser, site):
    with browser.new_context(base_url=site.url) as context:
        crashes = []
        context.on("weberror", lambda error: crashes.append(str(error.error)))
        page = context.new_page()
        page.goto(PROBLEM)
        page.username = sign_up(page)
        yield page
        assert crashes == []


def sql(site, query):
    with contextlib.closing(sqlite3.connect(site.disk / "assay.sqlite3")) as database:
        return database.execute(query).fetchall()


def submit(site, source=SUM):
    return site.call(site.teacher, "submissions/", {"problem": "a-plus-b", "language": "python", "source": source})[
        "id"
    ]


def verdicts(site, ids):
    return [site.call(site.teacher, f"submissions/{pk}/?wait=true")["verdict"] for pk in ids]


def submissions_of(page):
    return page.request.get("/api/v1/submissions/").json()["count"]


def descendants(pid):
    files = Path(f"/proc/{pid}/task").glob("*/children")
    children = []
    for file in files:
        with contextlib.suppress(OSError):
            children += file.read_text().split()
    return children + [each for child in children for each in descendants(child)]


def is_alive(pid):
    with contextlib.suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    return False


def test_a_kill_loses_nothing_leaves_nothing_and_the_page_follows_on(site, page):
    write(page, SUM)
    slow, quick = [submit(site, ENDLESS) for _ in range(2)], [submit(site) for _ in range(3)]
    press(page, "Submit")
    expect(page.locator(".headline:visible")).to_contain_text("Received · It is")
    server = site.processes[-1]
    sandboxes = descendants(server.pid)
    server.kill()
    server.wait()
    assert sandboxes
    assert sql(site, "SELECT 1 FROM judge_submission WHERE status = 'running'")
    eventually(lambda: not any(map(is_alive, sandboxes)))
    expect(page.get_by_role("alert")).to_contain_text("The connection is lost")
    site.serve()
    expect_result(page, "Accepted")
    assert verdicts(site, slow + quick) == ["TLE"] * 2 + ["AC"] * 3


def test_a_lost_reply_a_5xx_a_reload_and_a_new_sign_in_make_one_submission(page):
    def lose_reply(route):
        assert route.fetch().status == 201
        route.abort()

    def fail(route):
        keys.append(route.request.headers["idempotency-key"])
        lose_reply(route) if len(keys) == 1 else route.fulfill(status=502, body="Bad Gateway")

    keys, warnings = [], []
    write(page, SUM)
    page.route(SUBMISSIONS, fail)
    page.get_by_role("button", name="Submit", exact=True).dblclick()
    expect(page.locator("#delivery")).to_contain_text("not confirmed yet")
    page.on("dialog", lambda dialog: (warnings.append(dialog.type), dialog.accept()))
    with page.expect_response(SUBMISSIONS):
        page.reload()
    page.context.clear_cookies(name="sessionid")
    page.unroute(SUBMISSIONS)
    page.get_by_role("link", name="Sign in again").click()
    page.get_by_label("Username or email").fill(page.username)
    page.get_by_label("Password").fill(PASSWORD)
    with page.expect_response(SUBMISSIONS) as sent:
        press(page, "Sign in")
    assert (sent.value.status, set(keys)) == (201, {sent.value.request.headers["idempotency-key"]})
    expect_result(page, "Accepted")
    expect(editor(page)).to_contain_text(SUM)
    expect(page.locator("#delivery")).to_be_empty()
    assert (submissions_of(page), warnings) == (1, ["beforeunload"])  # for the reload, and not for signing in

    write(page, "print(0)")
    page.context.clear_cookies(name="csrftoken")
    press(page, "Submit")
    expect_result(page, "Wrong answer")
    page.context.clear_cookies(name="sessionid")
    press(page, "Submit")
    expect(page.get_by_role("alert")).to_contain_text("Your program was not submitted. You are signed out.")


def test_an_unconfirmed_program_is_not_sent_in_the_name_of_the_next_user_of_the_browser(page):
    write(page, SUM)
    page.route(SUBMISSIONS, lambda route: route.abort())
    press(page, "Submit")
    expect(page.locator("#delivery")).to_contain_text("not confirmed yet")
    page.context.clear_cookies(name="sessionid")
    other_tab = page.context.new_page()
    other_tab.goto(PROBLEM)
    sign_up(other_tab)
    with page.expect_response(SUBMISSIONS) as sent:
        page.unroute(SUBMISSIONS)
    assert (sent.value.status, submissions_of(other_tab)) == (401, 0)
    expect(page.locator("#delivery")).to_contain_text("sent again when you have signed in")


def refusal_of(request):
    with pytest.raises(urllib.error.HTTPError) as caught:
        request()
    with caught.value as reply:
        return reply.code, reply.headers["Retry-After"], "disk is full" in json.load(reply)["detail"]


def upload(site, size):
    body = b'--x\r\nContent-Disposition: form-data; name="packages"; filename="a.zip"\r\n\r\n%s\r\n--x--\r\n' % bytes(
        size
    )
    headers = {"Authorization": f"Bearer {site.teacher}", "Content-Type": "multipart/form-data; boundary=x"}
    OPENER.open(urllib.request.Request(f"{site.url}/api/v1/imports/", body, headers), timeout=60).close()


def test_a_full_disk_refuses_clearly_and_all_goes_on_when_there_is_room(site, page):
    if not site.has_small_disk:
        pytest.skip("Mounting is not allowed")
    write(page, SUM)
    waiting = [submit(site, f"import time\ntime.sleep(0.05)\n{SUM}") for _ in range(4)]
    # The log would be written over for a while, without needing room.
    eventually(lambda: sql(site, "PRAGMA wal_checkpoint(TRUNCATE)")[0][0] == 0)
    with (site.disk / "filler").open("wb", buffering=0) as filler, contextlib.suppress(OSError):
        while True:
            filler.write(bytes(1 << 16))
    eventually(lambda: "queue waits: database or disk is full" in site.log)
    for request in (lambda: submit(site), lambda: upload(site, 1000), lambda: upload(site, 4 << 20)):
        assert refusal_of(request) == (503, "5", True)
    press(page, "Submit")
    expect(page.locator("#delivery")).to_contain_text("disk is full")
    other = page.context.new_page()
    assert other.goto(PROBLEM).status == 200
    other.get_by_role("button", name=f"Account of {page.username}").click()
    press(other, "Sign out")
    expect(other.get_by_role("main")).to_contain_text("disk is full")

    os.remove(site.disk / "filler")
    expect_result(page, "Accepted")
    assert (verdicts(site, waiting), submissions_of(page)) == (["AC"] * 4, 1)
    assert sql(site, "PRAGMA integrity_check") == [("ok",)]
    assert sql(site, "SELECT MAX(failures) FROM judge_submission") == [(0,)]
