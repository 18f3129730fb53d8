import os

import pytest
from hypothesis import settings as hypothesis_settings

from accounts.models import Role, User
from problems import store
from problems.models import Problem

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")

os.environ["DJANGO_ALLOW_ASYNC_UNSAFE"] = "1"  # Playwright keeps an event loop running in the test's thread


@pytest.fixture
def student(db):
    return User.objects.create_user("student", "student@example.org", "a long password")


@pytest.fixture
def teacher(db):
    return User.objects.create_user("teacher", "teacher@example.org", "a long password", role=Role.TEACHER)


@pytest.fixture
def make_problem(db):
    def make(slug="sum", samples=(("1 2\n", "3\n"),), hidden=(("70001 70002\n", "140003\n"),), **fields):
        defaults = {"title": slug.title(), "statement": "Print $a + b$.", "published": True}
        problem = Problem.objects.create(slug=slug, **defaults | fields)
        for position, (given, answer) in enumerate([*samples, *hidden]):
            problem.tests.create(
                position=position,
                is_sample=position < len(samples),
                input_hash=store.put([given.encode()]),
                answer_hash=store.put([answer.encode()]),
            )
        return problem

    return make


@pytest.fixture
def problem(make_problem):
    """A + B, with one sample and one hidden test."""
    return make_problem()
