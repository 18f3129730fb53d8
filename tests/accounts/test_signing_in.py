import pytest
from django.contrib.auth import get_user


@pytest.mark.parametrize("name", ["student", " Student ", "STUDENT@example.org"])
def test_one_signs_in_by_name_or_address_and_out_by_post(client, student, sign_in, name):
    sign_in(name)
    assert client.get("/accounts/logout/").status_code == 200
    assert get_user(client) == student
    client.post("/accounts/logout/")
    assert not get_user(client).is_authenticated


def test_signing_in_leads_back_only_to_this_site(client, student):
    for wanted, reached in [("/problems/sum/", "/problems/sum/"), ("https://elsewhere.example/", "/")]:
        client.logout()
        reply = client.post("/accounts/login/", {"login": "student", "password": "a long password", "next": wanted})
        assert reply.url == reached


def test_a_switched_off_account_is_told_so(client, student, sign_in):
    student.is_active = False
    student.save()
    assert "switched off" in client.get(sign_in("student").url).text
    assert not get_user(client).is_authenticated


def test_wrong_passwords_lock_that_account_but_not_the_classroom(rate_limits, student, teacher, sign_in):
    for number in range(60):
        sign_in(f"pupil{number}", "a slip")
    for _ in range(5):
        sign_in("teacher", "a guess")
    assert "Too many wrong passwords" in sign_in("teacher").text
    assert sign_in("student").status_code == 302


def test_turning_rate_limits_off_lifts_those_on_accounts(student, sign_in):
    for _ in range(10):
        sign_in("student", "a guess")
    assert sign_in("student").status_code == 302


def test_the_admin_has_no_sign_in_of_its_own(client, teacher, student):
    reply = client.post("/admin/login/?next=/admin/", {"username": "teacher", "password": "a long password"})
    assert reply.url == "/accounts/login/?next=%2Fadmin%2F"
    assert not get_user(client).is_authenticated
    client.force_login(student)
    assert client.get("/admin/", follow=True).status_code == 403
