import pytest

from aiassist.models import Document
from problems.models import Problem


@pytest.fixture
def on(db):
    """Make a problem on some topics."""

    def make(*topics, difficulty="easy", **fields):
        slug = f"p{Problem.objects.count()}"
        usual = {"slug": slug, "title": f"Title of {slug}.", "published": True, "difficulty": difficulty}
        problem = Problem.objects.create(**usual | fields)
        for topic in topics:
            problem.tags.create(topic=topic)
        return problem

    return make


@pytest.fixture
def ladder(on):
    """A note, and a hard, an easy and a medium problem, on each of four topics that build on each other."""
    found = {}
    for topic in ("binary search", "sorting", "arrays", "loops"):
        hard, easy, medium = (on(topic, difficulty=it) for it in ("hard", "easy", "medium"))
        found[topic] = [Document.objects.create(title=f"On {topic}", body="Text", topics=[topic]), easy, medium, hard]
    return found
