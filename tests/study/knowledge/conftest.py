import pytest

from aiassist.knowledge import finding
from aiassist.knowledge.index import Index
from aiassist.models import Document


@pytest.fixture(autouse=True)
def fresh_process(monkeypatch):
    def restart():
        monkeypatch.setattr(finding, "INDEX", Index())
        finding.meaning_by.cache_clear()

    restart()
    return restart


@pytest.fixture
def note(db):
    return lambda title, body, **fields: Document.objects.create(title=title, body=body, **fields)
