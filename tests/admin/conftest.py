from html.parser import HTMLParser

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile
from django.test import Client

from accounts.models import Role, User
from judge.models import Submission, Trial
from problems.models import Problem
from problems.versions import version_of

PROBLEMS = "/admin/problems/problem/"


class Fields(HTMLParser):
    """What a browser would post for some HTML, with no key pressed."""

    def __init__(self, html):
        super().__init__()
        self.values, self.in_template, self.textarea, self.select = {}, False, None, None
        self.multiple = False
        self.feed(html)

    def handle_starttag(self, tag, attrs):
        attrs = dict(attrs)
        self.in_template |= tag == "template"
        if self.in_template:
            return
        if tag == "input" and "name" in attrs and (attrs["type"] != "checkbox" or "checked" in attrs):
            default = "on" if attrs["type"] == "checkbox" else ""
            self.values.setdefault(attrs["name"], []).append(attrs.get("value", default))
        elif tag == "textarea":
            self.textarea = attrs["name"]
        elif tag == "select":
            self.select, self.multiple = attrs.get("name"), "multiple" in attrs
        elif tag == "option" and self.multiple:
            self.values.setdefault(self.select, []).extend([attrs["value"]] * ("selected" in attrs))
        elif tag == "option" and ("selected" in attrs or self.select not in self.values):
            self.values[self.select] = [attrs["value"]]

    def handle_data(self, data):
        if self.textarea:
            self.values[self.textarea] = [data.removeprefix("\n").replace("\r\n", "\n").replace("\n", "\r\n")]

    def handle_endtag(self, tag):
        self.in_template &= tag != "template"
        self.textarea = None


class Editor:
    """A problem's page, open in a browser."""

    def __init__(self, client, problem=None):
        self.client, self.problem = client, problem
        self.url = f"{PROBLEMS}{problem.pk}/change/" if problem else f"{PROBLEMS}add/"
        self.show(client.get(self.url))

    def show(self, response):
        assert response.status_code == 200
        self.response, self.text, self.fields = response, response.text, Fields(response.text).values

    def add(self, html):
        for name, values in Fields(html).values.items():
            self.fields.setdefault(name, []).extend(values)

    def open(self, kind, row):
        self.add(self.client.get(f"{PROBLEMS}{self.problem.pk}/{kind}/{row.pk}/").text)

    def upload(self, name, files, kind="text"):
        files = [SimpleUploadedFile(*file) for file in files.items()]
        reply = self.client.post(f"{PROBLEMS}upload/{kind}/", {"name": name, "files": files}).json()
        self.add(reply["html"])
        return reply["errors"]

    def press(self, button="", /, **typed):
        """Return whether it saved. `tests__3__input` names the field `tests-3-input`."""
        typed = {name.replace("__", "-"): value for name, value in typed.items()}
        self.show(self.client.post(self.url, self.fields | typed | {"then": button}, follow=True))
        if self.response.redirect_chain:
            self.url, self.problem = self.response.redirect_chain[-1][0], self.response.context["problem"]
        return bool(self.response.redirect_chain)


@pytest.fixture
def signed_in():
    def sign_in(user):
        client = Client()
        client.force_login(user)
        return client

    return sign_in


@pytest.fixture
def door(signed_in, teacher):
    """The teacher's browser."""
    return signed_in(teacher)


@pytest.fixture
def editor(door):
    return lambda problem=None, client=door: Editor(client, problem)


@pytest.fixture
def colleague(db):
    return User.objects.create_user("colleague", role=Role.TEACHER)


@pytest.fixture
def superuser(db):
    return User.objects.create_superuser("head", password="a long password")


@pytest.fixture
def draft(make_problem, teacher):
    """The teacher's unpublished A + B, with a reference."""
    problem = make_problem(owner=teacher, published=False)
    problem.programs.create(name="good", language="python", source="print(sum(map(int, input().split())))\n")
    return problem


@pytest.fixture
def finish_trials():
    """Give the waiting trials a verdict, in place of a worker."""

    def finish(verdict, **filters):
        for trial in Trial.objects.filter(status="queued", **filters):
            version = version_of(Problem.objects.get(pk=trial.problem_id))
            Trial.objects.filter(pk=trial.pk).update(status="done", verdict=verdict, problem_version=version)

    return finish


@pytest.fixture
def failed_submission():
    def make(user, problem):
        hidden = problem.tests.get(is_sample=False)
        result = {"verdict": "WA", "sample": False, "time_ms": 123, "memory_kb": 9000, "note": "", "stderr": ""}
        result |= {"input_hash": hidden.input_hash, "answer_hash": hidden.answer_hash}
        result |= {"stdout": "echo of 70001", "stdout_truncated": False}
        fields = {"status": "done", "verdict": "WA", "time_ms": 123, "memory_kb": 9000, "results": [result]}
        return Submission.objects.create(user=user, problem=problem, language="python", source="print('<b>')", **fields)

    return make
