import json

import pytest

from judge.models import Submission
from problems.versions import version_of
from tests.aiassist.inquiring import SUBTRACTS, run_explanation


@pytest.fixture(autouse=True)
def without_experiments(settings):
    settings.OJ_EVIDENCE_SECONDS = 0


@pytest.fixture
def submitted(student, problem):
    """A judged row, with no judge."""

    def make(verdict="WA", source=SUBTRACTS, problem=problem, exception="", **fields):
        results = [{"verdict": verdict, "sample": False, "exception": exception, "time_ms": 1, "memory_kb": 1}]
        usual = {"user": student, "language": "python", "status": "done", "results": results, "test_count": 2}
        fields |= {"verdict": verdict, "source": source, "problem_version": version_of(problem)}
        return Submission.objects.create(problem=problem, **usual | fields)

    return make


@pytest.fixture
def model(serve_model):
    return serve_model("")


@pytest.fixture
def diagnosed(model, api_as, student, languages_on_offer):
    """Ask over REST, with the model's answer given, and read the finished job."""

    def ask(submission, user=student, locale="en", **answer):
        model.play(json.dumps({"summary": "It subtracts."} | answer))
        api, path = api_as(user), f"/api/v1/submissions/{submission.pk}/explanation/"
        api.credentials(HTTP_ACCEPT_LANGUAGE=locale)
        if api.post(path).json()["status"] != "done":
            run_explanation()
        return api.get(path).json()

    return ask
