import os
import re
import runpy
import shutil
import subprocess
from pathlib import Path
from types import SimpleNamespace

import environ
import pytest
from django.core.exceptions import ImproperlyConfigured
from django.core.management import CommandError, call_command
from django.db.migrations.recorder import MigrationRecorder

from ojsite.doctor import checks, machine
from problems import store
from tests.site import MANAGE, free_port

ROOT = Path(__file__).parents[2]


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("OJ_DATA_DIR", __file__),
        ("OJ_DATA_DIR", "~nobody-at-all/data"),
        ("OJ_PROMPT_DIR", "~nobody-at-all/prompts"),
        ("OJ_HOST", "127.0.0.1:8000"),
        ("OJ_PORT", "70000"),
        ("OJ_SITE_URL", "https://["),
        ("OJ_SITE_URL", "https://localhost:port"),
        ("OJ_SITE_URL", "https://judge..example.org"),
        ("OJ_DATABASE_URL", "mysql://user:hunter2@localhost/assay"),
        ("OJ_DATABASE_URL", "postgres://user:hunter2@localhost:port/assay"),
        ("OJ_DATABASE_URL", "postgres://user:hunter2@localhost"),
        ("OJ_REDIS_URL", "localhost:6379"),
        ("OJ_REDIS_URL", "redis://:hunter2/x@localhost"),
        ("OJ_EMAIL_URL", "smtp://user:hunter2#x@localhost"),
        ("OJ_LLM_BASE_URL", "http://[::1/v1"),
        ("OJ_METRICS_TOKEN", "hunter2"),
        ("OJ_LOG_LEVEL", "loud"),
    ],
)
def test_a_broken_setting_is_refused_by_its_name_and_shows_no_password(monkeypatch, name, value):
    monkeypatch.setenv(name, value)
    with pytest.raises(ImproperlyConfigured, match=name) as refusal:
        runpy.run_path(ROOT / "ojsite/settings.py")
    assert "hunter2" not in str(refusal.value)


def test_a_file_of_settings_that_cannot_be_read_gives_one_line(tmp_path):
    (tmp_path / "env").write_text("OJ_PORT=1", "utf-16")
    env = os.environ | {"OJ_ENV_FILE": str(tmp_path / "env"), "DJANGO_SETTINGS_MODULE": "ojsite.settings"}
    ended = subprocess.run([*MANAGE, "doctor", "settings"], env=env, capture_output=True, text=True)
    assert ended.returncode == 1
    assert re.fullmatch(".*/env cannot be read: .* UTF-8.*\n", ended.stderr)


def test_every_setting_stands_once_in_the_operators_table(settings):
    rows = [
        line.split("|")[1] for line in (ROOT / "docs/operators.md").read_text().splitlines() if "| `OJ_" in line[:6]
    ]
    assert sorted(re.findall(r"OJ_\w+", "".join(rows))) == sorted(settings.OJ_NAMES_READ)


def test_a_misspelt_name_fails_and_a_strange_one_is_noted(doctor, monkeypatch, settings):
    settings.OJ_RATE_LIMITS = True
    assert doctor("settings").startswith("ok")
    monkeypatch.setenv("OJ_QUITE_ANOTHER", "1")
    assert doctor("settings").startswith("note  Settings: OJ_QUITE_ANOTHER")
    monkeypatch.setenv("OJ_REDDIS_URL", "hunter2")
    assert re.search(r"FAIL.*OJ_REDDIS_URL.*\s+Did you mean OJ_REDIS_URL\?", doctor("settings"))


def test_workers_on_other_machines_cannot_use_sqlite(doctor, settings):
    settings.OJ_WORKER_SECRET = "s" * 32
    assert "need PostgreSQL and Redis" in doctor("settings")


def test_migrations_that_are_missing_or_from_a_later_version_are_named(doctor, transactional_db):
    recorded = MigrationRecorder.Migration.objects
    later = recorded.create(app="judge", name="9999_next")
    try:
        assert "FAIL  Migrations: Assay is of an older version" in doctor("database")
    finally:
        later.delete()
    last = recorded.filter(app="sessions").get()
    recorded.filter(pk=last.pk).delete()
    try:
        assert re.search("note  Migrations: 1 .*note  Store: not checked", doctor("database", "store"), re.DOTALL)
    finally:
        last.save()


def test_a_lost_file_is_named_by_its_problem(doctor, make_problem, transactional_db, settings, tmp_path):
    settings.OJ_DATA_DIR = tmp_path
    make_problem("whole")
    holed = make_problem("holed", hidden=[("5 6", "11")])
    assert "all 6 files are in the store" in doctor("store")
    store.path(holed.tests.last().answer_hash).unlink()
    assert "cannot be read: 1. They belong to holed." in doctor("store")


def test_only_a_site_with_a_broker_fails_for_want_of_workers(doctor, settings, transactional_db):
    assert doctor("workers").startswith("note")
    settings.OJ_REDIS_URL = f"redis://127.0.0.1:{free_port()}"
    said = doctor("broker", "workers")
    assert said.count("FAIL") == 2
    assert all(cure in said for cure in ("Start Redis", "manage worker judge", "manage worker ai"))


def test_little_room_and_few_files_are_named(doctor, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=5 << 20))
    monkeypatch.setattr(machine, "raise_open_file_limit", lambda: 1024)
    said = doctor("disk", "open-files")
    assert re.findall(r"(?m)^\w+  [^:]+", said) == ["FAIL  Data folder", "note  Temporary folder", "note  Open files"]


@pytest.mark.parametrize(
    ("change", "cure"),
    [
        ({}, "takes mail"),
        ({"EMAIL_HOST_PASSWORD": "wrong"}, "Correct the user and password"),
        ({"DEFAULT_FROM_EMAIL": "other@example.org"}, "Set OJ_EMAIL_FROM"),
        ({"EMAIL_USE_TLS": False, "EMAIL_USE_SSL": True}, "Check the host, port and scheme"),
        ({"EMAIL_HOST": "localhost"}, "name on its certificate"),
    ],
)
def test_each_fault_of_mail_has_its_cure(doctor, mail_server, certificate, settings, monkeypatch, change, cure):
    monkeypatch.setenv("SSL_CERT_FILE", str(certificate))
    own = {"OJ_EMAIL_URL": mail_server.url, "DEFAULT_FROM_EMAIL": mail_server.sender}
    for name, value in (environ.Env.email_url_config(mail_server.url) | own | change).items():
        setattr(settings, name, value)
    assert cure in doctor("mail")
    assert not mail_server.mails


def test_a_check_that_breaks_shows_no_secret_and_stops_no_other(doctor, monkeypatch, settings):
    monkeypatch.setitem(checks.CHECKS, "disk", checks.Check(lambda: {}[settings.SECRET_KEY]))
    said = doctor("disk", "broker")
    assert "FAIL  Disk: The check itself stopped on KeyError('[hidden]')" in said
    assert "ok    Broker" in said


def test_an_unknown_check_is_refused():
    with pytest.raises(CommandError, match="There is no check male"):
        call_command("doctor", "--skip", "male", skip_checks=True)
