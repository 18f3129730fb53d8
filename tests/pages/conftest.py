import pytest

from judge.models import Submission


@pytest.fixture
def make_submission(db):
    def make(user, problem, verdict="AC", **fields):
        defaults = {"language": "python", "source": "print(3)\n", "status": "done"}
        return Submission.objects.create(user=user, problem=problem, verdict=verdict, **defaults | fields)

    return make
