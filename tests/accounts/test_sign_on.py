import time

import pytest
import requests
from django.contrib.auth import get_user
from django.core.cache import cache
from django.core.exceptions import ImproperlyConfigured
from playwright.sync_api import expect

from accounts.models import User
from contests.invitations import fresh_link, invitation_of
from contests.models import Invitation
from ojsite.doctor.sign_on import check_sign_on
from tests.accounts.provider import CLIENT, SECRET, Provider
from tests.courses.building import make_course, make_user

START, NEW, CONNECTION = (f"/accounts/sign-on/{rest}" for rest in ("", "new/", "connection/"))
ADDRESS, PASSWORD = "ada@school.example", {"password": "a long password"}


@pytest.fixture
def provider(settings, db):
    settings.OJ_SITE_URL, settings.OJ_JOIN_CODE = "https://judge.example.org", "site code"
    started = Provider(f"{settings.OJ_SITE_URL}{START}callback/")
    settings.OJ_OIDC_ISSUER, settings.OJ_OIDC_CLIENT_ID, settings.OJ_OIDC_CLIENT_SECRET = started.url, CLIENT, SECRET
    cache.clear()
    yield started
    started.stop()
    cache.clear()


def way_back(leaving):
    address = leaving.context["address"]
    for _ in range(2):
        address = requests.get(address, allow_redirects=False, timeout=10).headers["Location"]
    return address.removeprefix("https://judge.example.org")


def sign_on(client, start=START, **fields):
    leaving = client.post(start, fields)
    return client.get(way_back(leaving)) if leaving.status_code == 200 else leaving


@pytest.fixture
def rostered(db):
    course = make_course(make_user("lecturer", role="teacher"))
    user = make_user("s1", course, email=ADDRESS, password="!")
    return Invitation.objects.create(user=user, course=course, email=ADDRESS, **fresh_link())


@pytest.fixture
def member(provider, client, settings):
    settings.OJ_OIDC_DOMAINS = {"school.example"}
    sign_on(client)
    client.post(NEW, {"username": "ada"})
    return User.objects.get(username="ada")


def test_it_is_off_by_default(client, db):
    assert START not in client.get("/accounts/login/").text
    assert client.post(START).status_code == client.get(f"{START}callback/").status_code == 404
    assert [finding.mark for finding in check_sign_on()] == ["ok"]


@pytest.mark.parametrize(
    ("issuer", "client_id"), [("http://login.example.org", "a"), ("https://login.example.org", "")]
)
def test_half_made_or_unencrypted_settings_stop_the_start(settings_under, issuer, client_id):
    with pytest.raises(ImproperlyConfigured, match="OJ_OIDC_ISSUER"):
        settings_under(OJ_OIDC_ISSUER=issuer, OJ_OIDC_CLIENT_ID=client_id)


def test_a_stranger_needs_a_join_code_and_that_of_a_course_enrols_them(provider, client):
    course = make_course(make_user("lecturer", role="teacher"), join_code="AAAAA-BBBBB")
    assert sign_on(client, next="/courses/").url == NEW
    assert client.post(NEW, {"username": "ada"}).context["form"].errors.keys() == {"join_code"}
    assert client.post(NEW, {"username": "ada", "join_code": "aaaaa bbbbb"}).url == "/courses/"
    user = get_user(client)
    assert (user.email, user.get_full_name(), user.has_usable_password()) == (ADDRESS, "Ada Student", False)
    assert list(course.students()) == [user]
    assert not user.is_staff


@pytest.mark.parametrize(
    ("person", "trusted", "welcome"),
    [
        ({}, False, True),
        ({"email_verified": "true"}, False, True),
        ({"email_verified": False}, True, False),
        ({"email_verified": None}, False, False),
        ({"email_verified": None}, True, True),
        ({"email": "ada@notschool.example"}, False, False),
        ({"email": "\u212aim@school.example"}, False, False),
        ({"email": ["a"], "given_name": "\0\ud800"}, False, False),
    ],
)
def test_only_a_verified_address_of_a_listed_domain_needs_no_code(provider, client, settings, person, trusted, welcome):
    settings.OJ_OIDC_DOMAINS, settings.OJ_OIDC_TRUST_EMAIL = {"school.example"}, trusted
    provider.person |= person
    sign_on(client)
    client.post(NEW, {"username": "ada"})
    assert get_user(client).is_authenticated == welcome


def test_the_account_goes_by_subject_and_issuer_whatever_the_address(member, provider, client):
    client.logout()
    provider.person["email"], provider.token["iat"] = "married@school.example", time.time() + 30
    provider.config["token_endpoint_auth_methods_supported"] = ["client_secret_post"]
    cache.clear()
    assert sign_on(client, next="https://elsewhere.example/").url == "/"
    assert get_user(client) == member
    client.logout()
    member.socialaccount_set.update(provider="https://former.example")
    assert sign_on(client).url == NEW


def test_an_inactive_account_stays_shut(member, client):
    client.logout()
    User.objects.update(is_active=False)
    assert sign_on(client).url == "/accounts/inactive/"
    assert "_auth_user_id" not in client.session


def test_a_verified_address_claims_an_unused_roster_account_and_ends_its_link(provider, client, rostered):
    assert invitation_of(rostered.token)
    sign_on(client)
    assert get_user(client) == rostered.user
    assert not invitation_of(rostered.token)


@pytest.mark.parametrize("flaw", ["unverified", "used", "promoted", "typed"])
def test_no_other_account_is_opened_by_its_address(provider, client, rostered, flaw):
    provider.person["email_verified"] = flaw != "unverified"
    changes = {"used": {"password": "chosen"}, "promoted": {"role": "teacher"}}.get(flaw, {})
    User.objects.filter(pk=rostered.user_id).update(**changes)
    if flaw == "typed":
        rostered.delete()
    assert sign_on(client).url == NEW
    assert ("already has the address" in client.get(NEW).text) == (flaw != "unverified")
    client.post(NEW, {"username": "ada", "join_code": "site code"})
    assert (get_user(client).username, get_user(client).email) == ("ada", "")


def test_connecting_and_disconnecting_take_the_password(provider, client, student):
    client.force_login(student)
    assert "not your password" in client.post(CONNECTION, {"password": "wrong"}).text
    assert sign_on(client).status_code == 403
    assert sign_on(client, CONNECTION, **PASSWORD).url == CONNECTION
    client.logout()
    sign_on(client)
    assert get_user(client) == student
    assert client.post(f"{CONNECTION}?disconnect", PASSWORD).status_code == 302
    assert not student.socialaccount_set.exists()


def test_a_sign_in_cannot_be_moved_to_another_account_or_be_left_as_the_only_way_in(member, client, student):
    assert "Set a password first" in client.post("/api/v1/me/disconnect/", {}, "application/json").text
    client.force_login(student)
    assert sign_on(client, CONNECTION, **PASSWORD).status_code == 409
    assert member.socialaccount_set.exists()


def test_without_a_password_only_a_recent_sign_in_confirms(member, client):
    session = client.session
    session["signed_in"] = member.pk, time.time() - 301
    session.save()
    new = {"password1": "a long password", "password2": "a long password", "email": "thief@example.org"}
    for page in ("password/set", "email", "delete"):
        assert "Sign in again" in client.post(f"/accounts/{page}/", new).text
    member.refresh_from_db()
    assert (member.email, member.has_usable_password()) == (ADDRESS, False)
    assert "max_age=300" in client.post(START).context["address"]
    sign_on(client)
    assert client.post("/accounts/delete/").status_code == 302
    assert not User.objects.exists()


def test_a_wrong_foreign_or_used_state_is_refused(provider, client, rostered):
    back = way_back(client.post(START))
    assert client.get(back + "x").status_code == type(client)().get(back).status_code == 400
    assert "cancelled" in client.get(back + "&error=access_denied").text
    assert client.get(back).status_code == 400
    assert not get_user(client).is_authenticated


@pytest.mark.parametrize(
    "spoilt",
    [
        {"token": {"aud": "another"}},
        {"token": {"aud": [CLIENT, "another"], "azp": "another"}},
        {"token": {"iss": "https://another.example"}},
        {"token": {"nonce": "another"}},
        {"token": {"exp": 1}},
        {"token": {"exp": None}},
        {"token": {"sub": "\0"}},
        {"token": {"email": None}, "info": {"sub": "another"}},
        {"token": {"email_verified": None}, "info": {"email": "another@school.example"}},
        {"signer": ("foreign", "RS256")},
        {"signer": (None, "none")},
        {"signer": (SECRET * 4, "HS256")},
        {"config": {"issuer": "https://another.example"}},
        {"config": {"authorization_endpoint": "javascript:alert(1)"}},
        {"replies": {"issue": b'{"access_token": "access"}'}},
        *({"replies": {name: body}} for name in ("discovery", "issue", "keys") for body in (b"<html>", b"[1]", b"{}")),
    ],
)
def test_a_forged_or_babbled_answer_gives_a_clear_page_and_opens_nothing(provider, client, rostered, spoilt):
    vars(provider).update(spoilt)
    reply = sign_on(client)
    assert reply.status_code == 502
    assert "cannot be accepted" in reply.text
    assert not get_user(client).is_authenticated
    assert invitation_of(rostered.token)


def test_the_doctor_and_the_page_tell_of_a_dead_provider(provider, client):
    [(mark, _, detail)] = check_sign_on()
    assert mark == "ok"
    assert provider.callback in detail
    provider.stop()
    assert next(check_sign_on())[0] == "FAIL"
    assert "does not answer" in client.post(START).text


def test_a_silent_provider_is_left_alone_for_a_while(provider, client, settings, monkeypatch):
    settings.SOCIALACCOUNT_REQUESTS_TIMEOUT = 0.05
    provider.shutdown()  # it still listens
    assert client.post(START).status_code == 503
    monkeypatch.delattr(requests.Session, "send")
    assert client.post(START).status_code == 503


def test_chromium_signs_up_through_the_provider_and_is_offered_its_zone(provider, settings, live_server, browser):
    settings.OJ_SITE_URL, provider.callback = live_server.url, f"{live_server.url}{START}callback/"
    with browser.new_context(timezone_id="Asia/Calcutta") as context:
        page, errors = context.new_page(), []
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.goto(f"{live_server.url}/accounts/login/?next=/accounts/details/")
        page.get_by_role("button", name="Sign in with your school").click()
        page.get_by_label("Join code").fill("site code")
        page.get_by_role("button", name="Create account").click()
        page.get_by_role("button", name="Use Asia/Kolkata").click()
        expect(page.get_by_label("Time zone")).to_have_value("Asia/Kolkata", timeout=30_000)
    assert errors == []
    assert User.objects.get().username == "ada"
