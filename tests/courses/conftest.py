import pytest

from tests.courses.building import make_course, make_user


@pytest.fixture
def course(teacher, student):
    return make_course(teacher, student)


@pytest.fixture
def assistant(course):
    return make_user("assistant", course, "assistant")
