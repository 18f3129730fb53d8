import pytest

from tests.access.test_every_route import world  # noqa: F401


@pytest.fixture
def impatient(monkeypatch):
    """Where no worker runs, a reply that waits for a job gives up at once."""
    for name in ("ojsite.api.following.WAIT", "ojsite.api.following.STREAM", "judge.queue.events.POLL"):
        monkeypatch.setattr(f"{name}_SECONDS", 0.005)
