import gc
import io

import pytest
from django.core.management import call_command
from django.db import connections
from django.db.backends.sqlite3.base import DatabaseWrapper


@pytest.fixture
def data(transactional_db, settings, tmp_path):
    """A data folder of the test's own."""
    settings.OJ_DATA_DIR = tmp_path / "own"
    settings.OJ_PROMPT_DIR = tmp_path / "own/prompts"
    settings.OJ_DATA_DIR.mkdir()
    return settings.OJ_DATA_DIR


@pytest.fixture
def restore(data, tmp_path):
    # Threads of earlier tests keep their connections, and a restore rightly refuses to run beside those.
    for other in gc.get_objects():
        if type(other) is DatabaseWrapper and other is not connections["default"] and other.connection:
            other.connection.close()
            other.connection = None

    def run(archive, *options):
        (tmp_path / "given").write_bytes(archive)
        call_command("restore", tmp_path / "given", *options, stdout=(said := io.StringIO()))
        return said.getvalue()

    return run
