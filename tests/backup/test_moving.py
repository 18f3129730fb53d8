"""A site with every kind of row goes from SQLite to PostgreSQL and back, and then works."""

import shutil
import subprocess
import tarfile
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, contextmanager
from datetime import timedelta
from urllib.request import Request

import psycopg
import pytest
from django.apps import apps
from django.conf import settings
from django.contrib.auth.models import Group, Permission
from django.core.management import call_command
from django.db import connection, connections
from django.db.models import JSONField, Value
from django.db.utils import ConnectionHandler
from django.utils import timezone
from environ import Env

from accounts.tokens import issue_token
from aiassist.models import ChunkVector
from judge.models import Submission, WorkerReport
from ojsite.backup.telling import Watcher
from problems import store
from tests.access.world import build_world
from tests.backup.archives import members, packed
from tests.production.servers import Postgres, sql
from tests.production.stack import SUM
from tests.site import MANAGE, OPENER, Site, eventually

UPLOAD = f"uploads/{'a' * 32}/0"
FILES = {UPLOAD: b"PK", "prompts/hint.txt": b"A hint.", "prompts/chat/plan.txt": b"A plan."}
AWKWARD = "tab\t line\r\n \\N \\u0000 %s ' \" 中文 😀 \u2028"


@pytest.fixture
def world(data, make_problem, languages_on_offer, client, settings):
    settings.OJ_LLM_SERVERS = [{"base_url": "http://model.invalid", "model": "model", "api_key": ""}]
    student = build_world(make_problem).users["student"]
    client.force_login(student)
    student.groups.add(group := Group.objects.create(name="group"))
    group.permissions.set(Permission.objects.all()[:3])
    ChunkVector.objects.create(data=bytes(range(256)), digest=-(1 << 63))
    sent = {"user": student, "problem": make_problem("plain"), "language": "python"}
    for score, findings in [(0.1 + 0.2, Value(None, JSONField())), (5e-324, {AWKWARD: [AWKWARD, 1 / 3, 1 << 70]})]:
        Submission.objects.create(source=AWKWARD, status="done", score=score, findings=findings, **sent)
    Submission.objects.create(source=SUM, status="running", lease_until=timezone.now() - timedelta(seconds=1), **sent)
    Submission.objects.create(pk=5000, **sent).delete()
    for name, content in FILES.items():
        (data / name).parent.mkdir(parents=True, exist_ok=True)
        (data / name).write_bytes(content)
    return sent


@contextmanager
def database(alias, url):
    connections[alias] = ConnectionHandler({"default": Env.db_url_config(url)})["default"]
    with closing(connections[alias]):
        yield alias
    del connections[alias]


def every_row(alias):
    """Through the ORM, which a backup does not use. It reads both kinds of null as None, so they are told apart."""
    found = {}
    for model in apps.get_models(include_auto_created=True):
        rows = model._base_manager.using(alias).order_by()
        found[model] = {row[model._meta.pk.attname]: row for row in rows.values()}
        for field in model._meta.fields:
            if isinstance(field, JSONField):
                found[model, field.name] = set(rows.filter(**{f"{field.name}__isnull": True}).values_list("pk"))
    return found


def manage(site, *command, given=None):
    return subprocess.run([*MANAGE, *map(str, command)], env=site.env, input=given, capture_output=True)


def site_in(folder, **settings):
    folder.mkdir()
    return Site(folder, OJ_SANDBOX="local", **settings)


def back_up_under_writes(path, sent, data, monkeypatch):
    """Between any two parts another connection submits, and an import ends. A write that had to wait would fail."""

    def write():
        with closing(connection):
            Submission.objects.create(source="too late", status="done", **sent)
            sent["problem"].tests.create(input_hash=store.put([b"late"]), answer_hash=store.put([b"later"]))
            shutil.rmtree(data / "uploads", ignore_errors=True)

    with ThreadPoolExecutor(1) as other, monkeypatch.context() as patch:
        patch.setattr(Watcher, "did_rows", lambda *_: other.submit(write).result())
        call_command("backup", path)
    assert Submission.objects.filter(source="too late").count() > 30


def back_up_across_a_commit(site, url):
    """The lock holds the backup up after its snapshot, and before it reads any row."""
    with ThreadPoolExecutor(1) as other, psycopg.connect(url) as writer:
        writer.execute("LOCK TABLE django_session")
        backup = other.submit(manage, site, "backup", "-")
        eventually(lambda: backup.done() or sql(url, "SELECT 1 FROM pg_locks WHERE NOT granted"))
        writer.execute("UPDATE judge_submission SET source = 'too late'")
    return backup.result()


def test_a_site_moves_to_postgresql_and_back_whole(world, data, client, tmp_path, monkeypatch):
    token, running = issue_token(world["user"]), Submission.objects.get(status="running", source=SUM)
    rows = every_row("default")
    WorkerReport.objects.create(key="not restored", slots=2, seen_at=timezone.now())
    back_up_under_writes(archive := tmp_path / "first.tar.gz", world, data, monkeypatch)
    assert archive.stat().st_mode & 0o777 == 0o600
    with tarfile.open(archive) as plain:
        assert plain.extractfile(UPLOAD).read() == b"PK"

    with Postgres() as postgres:
        middle = site_in(tmp_path / "middle", OJ_DATABASE_URL=postgres.url)
        assert (done := manage(middle, "restore", archive)).returncode == 0, done.stderr
        check_refusals(middle, postgres.url)
        with database("middle", postgres.url) as alias:
            assert every_row(alias) == rows
        assert sql(postgres.url, "SELECT nextval(pg_get_serial_sequence('judge_submission', 'id'))") == [(5001,)]
        assert (second := back_up_across_a_commit(middle, postgres.url)).returncode == 0, second.stderr

    last = site_in(tmp_path / "last")
    assert (done := manage(last, "restore", "-", given=second.stdout)).returncode == 0, done.stderr
    with database("last", f"sqlite:///{last.folder}/data/assay.sqlite3") as alias:
        assert every_row(alias) == rows
    for name, content in (FILES | {"secret_key": settings.SECRET_KEY.encode()}).items():
        assert (last.folder / "data" / name).read_bytes() == content

    try:
        last.serve()
        assert eventually(lambda: last.call(token, f"submissions/{running.pk}/")["verdict"]) == "AC"
        new = last.call(token, "submissions/?wait=true", {"problem": "plain", "language": "python", "source": SUM})
        assert (new["id"], new["verdict"]) == (5002, "AC")
        request = Request(f"{last.url}/api/v1/profile/", headers={"Cookie": f"sessionid={client.session.session_key}"})
        with OPENER.open(request) as reply:
            assert reply.status == 200
        assert b"site is running" in manage(last, "restore", "--replace", archive).stderr
    finally:
        last.stop()


def check_refusals(site, url):
    """Each gets as far as dropping the tables, or would."""
    unfit = packed(*members(rows={"django_content_type": [{"id": 7, "app_label": "a\0", "model": "m" * 101}]}))
    said = manage(site, "restore", "--replace", "-", given=unfit).stderr.decode()
    assert "app_label of row 7 holds a NUL character" in said
    assert "model of row 7 is longer than 100 characters" in said
    with psycopg.connect(url):
        assert b"Something else is connected" in manage(site, "restore", "--replace", "-", given=unfit).stderr
