import time
from types import SimpleNamespace

import pytest
from django.core.management import get_commands, load_command_class

from ojsite import commands
from ojsite.management.commands import worker


@pytest.mark.parametrize("name", commands.site_commands())
def test_a_commands_help_has_only_its_own_options_and_the_manual_lists_it(name):
    parser = load_command_class(get_commands()[name], name).create_parser("assay", name)
    assert "--pythonpath" not in parser.format_help()
    assert f"`{name}" in (commands.SOURCE_DIR / "docs/operators.md").read_text()


@pytest.mark.parametrize(("causes", "pauses"), [(["Not migrated.", ""], 3), ([""], 0)])
def test_a_worker_that_waited_for_the_migration_also_waits_for_the_folders_mark(monkeypatch, causes, pauses):
    slept = []
    monkeypatch.setattr(worker, "why_database_is_not_ready", iter(causes).__next__)
    monkeypatch.setattr(worker.marks, "of_folder", iter(["", "", "mark"]).__next__)
    monkeypatch.setattr(worker, "time", SimpleNamespace(sleep=slept.append, monotonic=time.monotonic))
    worker.Command().wait_for_database()
    assert len(slept) == pauses
