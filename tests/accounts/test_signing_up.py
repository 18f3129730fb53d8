import pytest
from django.contrib.auth import get_user

from accounts.first_teacher import setup_token
from accounts.joining import join_code, needs_join_code
from accounts.models import User


@pytest.fixture(autouse=True)
def on_loopback(settings, client):
    settings.ALLOWED_HOSTS = ["localhost", "127.0.0.1", "[::1]"]
    client.defaults["SERVER_NAME"] = "localhost"


@pytest.fixture
def on_a_network(settings):
    settings.OJ_HOST = "0.0.0.0"


def test_on_loopback_anyone_signs_up_as_a_student_with_no_email(client, sign_up):
    assert sign_up(role="teacher", is_superuser="on").url == "/"
    user = get_user(client)
    assert (user.username, user.email, user.is_teacher) == ("ada", "", False)


def test_a_name_or_an_address_cannot_be_taken_twice_in_another_case(student, sign_up):
    assert "username" in sign_up("STUDENT").context["form"].errors
    assert "email" in sign_up(email="Student@Example.org").context["form"].errors


@pytest.mark.parametrize("name", ["", "a\0b", "<b>", "x" * 151])
def test_a_bad_name_is_refused(sign_up, name):
    assert "username" in sign_up(name).context["form"].errors


@pytest.mark.parametrize(
    ("environment", "needed"),
    [
        ({}, False),
        ({"OJ_HOST": "::1"}, False),
        ({"OJ_HOST": "localhost"}, False),
        ({"OJ_HOST": "0.0.0.0"}, True),
        ({"OJ_HOST": "::"}, True),
        ({"OJ_SITE_URL": "https://judge.example.org"}, True),
        ({"OJ_ALLOWED_HOSTS": "*"}, True),
        ({"OJ_ALLOWED_HOSTS": "localhost.example.org"}, True),
        ({"OJ_JOIN_CODE": "autumn"}, True),
    ],
)
def test_a_join_code_is_needed_as_soon_as_others_can_reach_the_site(settings, settings_under, environment, needed):
    read = settings_under(**environment)
    for name in ("OJ_HOST", "ALLOWED_HOSTS", "OJ_JOIN_CODE"):
        setattr(settings, name, read[name])
    assert needs_join_code() is needed


def test_on_a_network_only_the_join_code_lets_one_in_however_it_is_typed(on_a_network, sign_up):
    assert sign_up().status_code == sign_up(join_code="AAAAA-AAAAA").status_code == 200
    assert not User.objects.exists()
    assert sign_up(join_code=f" {join_code().lower().replace('-', ' ')} ").status_code == 302


def test_the_join_code_follows_the_secret_key_unless_it_is_set(settings):
    first = join_code()
    settings.SECRET_KEY = "another"
    assert join_code() != first
    settings.OJ_JOIN_CODE = "autumn"
    assert join_code() == "autumn"


def test_a_stranger_does_not_learn_who_has_an_account(on_a_network, student, sign_up):
    reply = sign_up("student", email=student.email, join_code="wrong")
    assert list(reply.context["form"].errors) == ["join_code"]


def test_guessing_the_join_code_is_stopped(on_a_network, rate_limits, client, sign_up):
    for guess in range(100):
        client.post("/accounts/signup/", {"join_code": guess})
    assert "Too many wrong codes" in sign_up(join_code=join_code()).text


def test_a_class_behind_one_address_can_sign_up_together(on_a_network, rate_limits, sign_up):
    assert {sign_up(f"pupil{number}", join_code=join_code()).status_code for number in range(110)} == {302}


def test_only_teachers_see_the_join_code(on_a_network, client, student, teacher):
    assert client.get("/accounts/invite/").status_code == 302
    client.force_login(student)
    assert client.get("/accounts/invite/").status_code == 403
    client.force_login(teacher)
    assert join_code() in client.get("/accounts/invite/").text


def test_the_setup_link_makes_one_superuser_and_needs_no_join_code(on_a_network, client, sign_up):
    link = f"/setup/{setup_token()}/"
    assert sign_up("first", link, password2="another").status_code == 200
    assert sign_up("first", link).status_code == 302
    assert get_user(client).is_superuser
    assert client.get("/admin/").status_code == 200
    assert sign_up("second", link).status_code == 404
    assert User.objects.get().role == "teacher"


def test_the_setup_link_promotes_a_signed_in_user_who_confirms(client, student):
    client.force_login(student)
    link = f"/setup/{setup_token()}/"
    assert client.get(link).status_code == 200
    assert client.post(f"/setup/{'0' * 32}/").status_code == 404
    assert not get_user(client).is_superuser
    client.post(link)
    assert get_user(client).is_superuser
