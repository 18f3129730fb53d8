import runpy

import pytest
from django.core.cache import cache

import ojsite.settings


@pytest.fixture
def settings_under(monkeypatch):
    """Read the site's settings afresh, under these environment variables."""

    def read(**environment):
        for name, value in environment.items():
            monkeypatch.setenv(name, value)
        return runpy.run_path(ojsite.settings.__file__)

    return read


@pytest.fixture
def rate_limits(settings, settings_under):
    settings.ACCOUNT_RATE_LIMITS = settings_under(OJ_RATE_LIMITS="on")["ACCOUNT_RATE_LIMITS"]
    cache.clear()
    yield
    cache.clear()


@pytest.fixture
def sign_up(client, db):
    def post(name="ada", address="/accounts/signup/", **fields):
        client.logout()
        password = "a long password"
        return client.post(address, {"username": name, "password1": password, "password2": password} | fields)

    return post


@pytest.fixture
def sign_in(client, db):
    def post(name, password="a long password"):
        client.logout()
        return client.post("/accounts/login/", {"login": name, "password": password})

    return post
