import pytest

from aiassist.models import Document
from tests.aiassist.conftest import api_as, serve_model  # noqa: F401


@pytest.fixture
def note(db):
    def make(title, body="Some words.", *topics, **fields):
        return Document.objects.create(title=title, body=body, topics=list(topics), **{"collection": "notes"} | fields)

    return make
