"""The switch between languages, where a page is not an ordinary GET."""

import re

import pytest
from django.db import InterfaceError
from django.test import Client

from ojsite.pages import problems

CHINESE = {"Accept-Language": "zh-CN", "Accept": "text/html"}


def switch(client, page):
    form = re.search(r'class="locale-switch">(.*?)</form>', page.text, re.S)[1]
    return client.post("/language/", dict(re.findall(r'name="(\w+)" value="([^"]*)"', form)), follow=True)


def fail_with(monkeypatch, error):
    def fail(*_):
        raise error

    monkeypatch.setattr(problems, "with_progress", fail)


@pytest.mark.parametrize(("path", "heading"), [("/nothing/", "页面不存在"), ("/", "出错了")])
def test_an_error_page_can_be_switched(db, monkeypatch, path, heading):
    fail_with(monkeypatch, ZeroDivisionError())
    client = Client(enforce_csrf_checks=True, raise_request_exception=False)
    assert f"<h1>{heading}" in switch(client, client.get(path)).text


def test_the_answer_to_a_post_switches_to_the_page_of_its_form(student):
    client = Client(enforce_csrf_checks=True)
    client.force_login(student)
    refused = client.post("/accounts/tokens/abc/revoke/", headers={"Referer": "http://testserver/accounts/tokens/"})
    assert refused.status_code == 403
    assert "<h2>API 令牌" in switch(client, refused).text


def test_a_request_that_fails_before_its_user_is_known_follows_the_browser(client):
    assert "<h1>请求有误" in client.get("/", headers=CHINESE | {"host": "unknown.example"}).text


def test_an_outage_is_told_in_the_language_that_the_user_chose(student, monkeypatch):
    fail_with(monkeypatch, InterfaceError())
    student.locale = "zh-hans"
    student.save()
    client = Client(raise_request_exception=False)
    client.force_login(student)
    assert "数据库没有响应" in client.get("/", headers={"Accept": "text/html"}).text


def test_the_details_form_sets_the_language_and_gives_it_back_to_the_browser(client, student):
    client.force_login(student)
    assert "姓名、时区和语言已保存" in client.post("/accounts/details/", {"locale": "zh-hans"}, follow=True).text
    assert client.cookies["django_language"].value == "zh-hans"
    page = client.post("/accounts/details/", {"locale": ""}, follow=True)
    assert "language are saved" in page.text
    assert page["Content-Language"] == "en"
