from django.test import Client

from ojsite.pages import problems


def test_an_unknown_address_gets_our_own_page(client, db):
    reply = client.get("/nothing/")
    assert (reply.status_code, "<h1>Page not found" in reply.text) == (404, True)


def test_an_unknown_host_is_told_which_setting_names_the_site(client):
    reply = client.get("/", headers={"host": "unknown.example"})
    assert (reply.status_code, "OJ_SITE_URL" in reply.text) == (400, True)


def test_a_form_without_its_csrf_token_changes_nothing(student):
    client = Client(enforce_csrf_checks=True)
    client.force_login(student)
    reply = client.post("/accounts/tokens/")
    assert (reply.status_code, "The form has expired" in reply.text) == (403, True)
    assert not student.auth_token_set.exists()


def test_a_crash_gets_a_page_that_needs_no_database(monkeypatch):
    monkeypatch.setattr(problems, "with_progress", lambda *_: 1 / 0)
    reply = Client(raise_request_exception=False).get("/")
    assert (reply.status_code, "<h1>Something broke" in reply.text) == (500, True)


def test_the_policy_allows_no_inline_script(client, problem):
    policy = client.get("/problems/sum/")["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "unsafe" not in policy
    assert "script-src" not in policy
