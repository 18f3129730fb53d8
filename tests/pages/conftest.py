import pytest

from judge.models import Submission
from tests.pages.driving import PROBLEM, sign_up


@pytest.fixture
def make_submission(db):
    def make(user, problem, verdict="AC", **fields):
        defaults = {"language": "python", "source": "print(3)\n", "status": "done"}
        return Submission.objects.create(user=user, problem=problem, verdict=verdict, **defaults | fields)

    return make


@pytest.fixture
def errors():
    """What the browser logged, CSP violations included. Any entry that is left fails the test."""
    found = []
    yield found
    assert found == []


@pytest.fixture
def visitor(browser, site, errors):
    with browser.new_context(base_url=site.url, permissions=["clipboard-read", "clipboard-write"]) as context:
        context.on("console", lambda message: message.type == "error" and errors.append(message.text))
        context.on("weberror", lambda error: errors.append(str(error.error)))
        page = context.new_page()
        page.goto(PROBLEM)
        yield page


@pytest.fixture
def page(visitor):
    sign_up(visitor)
    return visitor
