import re
import smtplib

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.mail import EmailMessage

from accounts.joining import join_code

NEW = {"password1": "another password", "password2": "another password"}


def ask_for_reset(client, address, **options):
    return client.post("/accounts/password/reset/", {"email": address}, follow=True, **options)


def test_a_reset_link_names_the_sites_own_address_and_works_once(client, settings, student, sign_in, mailoutbox):
    settings.OJ_SITE_URL, settings.ALLOWED_HOSTS = "https://judge.example.org", ["*"]
    ask_for_reset(client, student.email, headers={"host": "forged.example"})
    assert "forged" not in mailoutbox[0].body
    link = re.search(r"https://judge\.example\.org(/\S+)", mailoutbox[0].body)[1]
    assert "Password changed" in client.post(client.get(link).url, NEW, follow=True).text
    assert "expired" in client.get(link, follow=True).text
    assert sign_in("student", "another password").status_code == 302


def test_an_unknown_address_gets_the_same_page_and_no_mail(client, db, mailoutbox):
    assert "ask a teacher" in ask_for_reset(client, "nobody@example.org").text
    assert not mailoutbox


def test_with_no_mail_server_the_link_is_printed(client, settings, settings_under, student, capsys):
    settings.EMAIL_BACKEND = settings_under()["EMAIL_BACKEND"]
    assert "server's log" in ask_for_reset(client, student.email).text
    link = re.search(r"/accounts/password/reset/key/\S+", capsys.readouterr().out)[0]
    assert "Choose a password</h1>" in client.get(link, follow=True).text


def test_the_mail_server_comes_from_one_url(settings_under):
    read = settings_under(OJ_EMAIL_URL="smtp+tls://me:p%40ss@mail.example.org:587", OJ_EMAIL_FROM="judge@example.org")
    names = ["EMAIL_HOST", "EMAIL_PORT", "EMAIL_HOST_PASSWORD", "EMAIL_USE_TLS", "DEFAULT_FROM_EMAIL"]
    assert [read[name] for name in names] == ["mail.example.org", 587, "p@ss", True, "judge@example.org"]
    with pytest.raises(ImproperlyConfigured, match="OJ_EMAIL_URL"):
        settings_under(OJ_EMAIL_URL="mail.example.org")


def test_a_failing_mail_server_is_reported(client, student, monkeypatch):
    def refuse(message):
        raise smtplib.SMTPServerDisconnected

    monkeypatch.setattr(EmailMessage, "send", refuse)
    assert "could not be sent" in ask_for_reset(client, student.email).text


def test_changing_the_password_takes_the_old_one(client, student, sign_in):
    client.force_login(student)
    assert client.post("/accounts/password/change/", NEW | {"oldpassword": "a guess"}).status_code == 200
    assert client.post("/accounts/password/change/", NEW | {"oldpassword": "a long password"}).status_code == 302
    assert sign_in("student", "another password").status_code == 302


def test_after_a_change_only_the_new_address_opens_the_account(client, sign_up, sign_in, mailoutbox):
    sign_up(email="old@example.org", join_code=join_code())
    sign_in("old@example.org")
    reply = client.post("/accounts/email/", {"email": "New@example.org", "password": "a long password"})
    assert reply.url == "/accounts/email/"
    assert sign_in("old@example.org").status_code == 200
    for address in ("old@example.org", "new@example.org"):
        ask_for_reset(client, address)
    assert [mail.to for mail in mailoutbox] == [["new@example.org"]]


@pytest.mark.parametrize(
    ("address", "password", "field"),
    [("new@example.org", "a guess", "password"), ("Teacher@example.org", "a long password", "email")],
)
def test_changing_the_address_takes_the_password_and_a_free_address(client, student, teacher, address, password, field):
    client.force_login(student)
    reply = client.post("/accounts/email/", {"email": address, "password": password})
    assert list(reply.context["form"].errors) == [field]
    student.refresh_from_db()
    assert student.email == "student@example.org"
