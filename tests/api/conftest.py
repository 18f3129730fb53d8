import pytest
from rest_framework.test import APIClient

from accounts.tokens import issue_token


@pytest.fixture
def as_user(db):
    return lambda user: APIClient(headers={"Authorization": f"Bearer {issue_token(user)}"})


@pytest.fixture
def api(as_user, student, languages_on_offer):
    return as_user(student)
