import gzip
import hashlib
import random
import sqlite3
import tarfile
from contextlib import closing

import pytest
from django.contrib.auth.models import Permission
from django.core.management import CommandError, call_command
from django.db import connection

from accounts.models import User
from aiassist.models import Document
from judge.models import Submission
from ojsite.backup import files, making
from ojsite.backup.in_use import alone_on_site, alone_on_store, using_site
from problems import store
from problems.models import Problem
from tests.backup.archives import SMALLEST, member, members, packed

FIRST_RELEASE = tuple((app, "0001_initial") for app in ("accounts", "problems", "judge", "aiassist"))
HASH = hashlib.sha256(b"1 2\n").hexdigest()
STORED = member(f"store/{HASH}", b"1 2\n")
TYPE = {"id": 1, "app_label": "judge", "model": "run"}


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file() and path.suffix != ".lock"}


def bad_archives():
    good = packed(*members(), STORED)
    for name in ("../escaped", "/escaped", "store/../x", "prompts/../x.txt", "assay.sqlite3", "tables/x/0.jsonl"):
        yield packed(*members(), STORED, member(name, b"x")), "no part of a site"
    for kind in (tarfile.SYMTYPE, tarfile.LNKTYPE, tarfile.XHDTYPE):
        yield packed(*members(), member("prompts/a.txt", b"", type=kind, linkname="../x")), "not a plain file"
    yield packed(*members(), member(f"store/{HASH}", b"2 1\n")), "does not have that hash"
    yield packed(*members(), member(f"store/{HASH}", b"", size=1 << 60)), "no room"
    yield packed(*members(), member("tables/django_content_type/0.jsonl", b"", size=1 << 40)), "larger than 128 MiB"
    for lines in (b"[" * 100_000, b"[1]\n", b"7\n", b'[1,"a",null]\n', b'[1e999,"a",{}]\n', b"\xff", b""):
        yield packed(*members(), member("tables/django_content_type/0.jsonl", lines)), "cannot be read"
    yield packed(*members(rows={"django_content_type": [TYPE]})[:-1]), "holds 0 rows of django_content_type"
    yield packed(*members(rows={"django_content_type": [TYPE, TYPE]})), "UNIQUE"
    orphan = {"auth_permission": [{"id": 1, "content_type_id": 9}]}
    yield packed(*members((*SMALLEST, ("auth", "0001_initial")), orphan)), "invalid foreign key"
    yield packed(members()[0]), "no secret key"
    yield packed(*members(version=2, tables="of another shape")), "format 2.*Update Assay"
    yield packed(*members(migrations=[["judge", "0999_later"]])), "newer Assay.*judge.0999_later"
    yield packed(*members(migrations=[["judge", "0001_initial"]])), "lacks a migration"
    yield packed(*members(tables={'x"; DROP': {"columns": [], "rows": 0}})), "not as its migrations make it"
    yield packed(STORED), "no backup of Assay"
    yield gzip.compress(gzip.decompress(good).replace(b"old key", b"new key")), "checksum is wrong"
    yield gzip.decompress(good), "no backup as `backup` wrote it"
    yield good + good, "does not end"
    for length in (0, 30, len(good) // 2, len(good) - 1):
        yield good[:length], "cut off"


def test_a_bad_archive_is_refused_by_its_cause_and_changes_nothing(restore, data, student, make_problem):
    make_problem(samples=[("5 5\n", "10\n")])
    before = contents(data)
    for archive, cause in bad_archives():
        with pytest.raises(CommandError, match=cause):
            restore(archive, "--replace")
        assert contents(data) == before, cause
        assert (User.objects.get(), Problem.objects.count()) == (student, 1)


def test_check_notices_any_flipped_bit_of_the_content_and_runs_beside_the_site(restore, data):
    plain = gzip.decompress(good := packed(*members(rows={"django_content_type": [TYPE]}), STORED))
    with using_site():
        assert "whole: 1 rows and 1 files" in restore(good, "--check")
    for place in random.Random(1).sample(range(len(plain)), 25):
        with pytest.raises(CommandError):
            restore(gzip.compress(plain[:place] + bytes([plain[place] ^ 1]) + plain[place + 1 :]), "--check")
    assert contents(data) == {}


def test_a_site_that_runs_or_holds_something_is_refused(restore, data, make_problem):
    good = packed(*members())
    with using_site(), pytest.raises(CommandError, match="site is running"):
        restore(good, "--replace")
    with closing(sqlite3.connect(connection.settings_dict["NAME"])) as other:
        other.execute("SELECT * FROM accounts_user").fetchall()
        with pytest.raises(CommandError, match="Something else is connected"):
            restore(good, "--replace")
    with alone_on_site(), pytest.raises(CommandError, match="being restored"), using_site():
        pass

    make_problem("shipped", origin="starter:shipped")
    Document.objects.create(title="Shipped", collection="notes")
    (data / "prompts").mkdir()
    for make, what in [
        (lambda: (data / "prompts/hint.txt").write_text("Mine."), "prompt files"),
        (lambda: Document.objects.create(title="Mine", collection="oi-wiki"), "notes of its own"),
        (make_problem, "problems of its own"),
        (lambda: User.objects.create(username="someone"), "users"),
    ]:
        make()
        with pytest.raises(CommandError, match=f"not empty: it has {what}.*--replace"):
            restore(good)


def test_a_backup_at_the_first_releases_state_replaces_a_site_and_is_migrated(restore, data, student):
    judged = {"status": "done", "verdict": "WA", "score": 0, "created_at": "2026-01-02 03:04:05.000006"}
    rows = {
        "accounts_user": [{"id": 3, "username": "early"}],
        "problems_problem": [{"id": 4, "slug": "tiny"}],
        "judge_submission": [{"id": 5, "user_id": 3, "problem_id": 4, "source": "print(4)", **judged}],
    }
    store.path(store.put([b"1 2\n"])).write_bytes(b"rotten")

    restore(packed(*members(FIRST_RELEASE, rows, last_id=90), STORED), "--replace")

    old = Submission.objects.get()
    assert (old.user.username, old.problem.slug, old.created_at.microsecond, old.max_score) == ("early", "tiny", 6, 100)
    assert Submission.objects.create(user=User.objects.get(), problem=old.problem).pk == 91
    assert Permission.objects.filter(codename="add_course").exists()
    assert (store.path(HASH).read_bytes(), (data / "secret_key").read_text()) == (b"1 2\n", "old key")


def test_a_backup_names_a_lost_file_of_a_checker(data, problem, tmp_path):
    files = {"testlib.h": "a" * 64, "b" * 64: store.put([b"here"])}
    problem.programs.create(role="checker", language="cpp", source="int main() {}", files=files)
    with pytest.raises(CommandError, match=f"{'a' * 64} is missing") as told:
        call_command("backup", tmp_path / "b")
    assert str(told.value).count("is missing") == 1


def test_backups_that_lack_a_file_keep_the_last_one_that_has_it(restore, problem, tmp_path):
    call_command("backup", nightly := tmp_path / "nightly")
    before_each_loss = set()
    for test in problem.tests.all():
        before_each_loss.add(nightly.read_bytes())
        store.path(test.input_hash).unlink()
        for _ in range(2):
            with pytest.raises(CommandError, match=r"is missing.\n.* is kept as .*nightly.before-loss"):
                call_command("backup", nightly)
    assert sorted(it.read_bytes() for it in tmp_path.glob("nightly.before-loss*")) == sorted(before_each_loss)


def test_a_backup_names_lost_files_and_a_failed_one_keeps_the_earlier_file(restore, problem, tmp_path, monkeypatch):
    first, second = problem.tests.all()
    store.path(first.input_hash).unlink()
    store.path(second.input_hash).write_bytes(b"rotten")
    (folder := tmp_path / "backups").mkdir()
    with pytest.raises(CommandError, match=f"{first.input_hash} is missing.\n.*{second.input_hash} is damaged"):
        call_command("backup", folder / "b")
    assert "2 files" in restore((folder / "b").read_bytes(), "--check")

    (folder / "thesis").write_text("Not a backup.")
    before = contents(folder)
    with pytest.raises(CommandError, match="no earlier backup"):
        call_command("backup", folder / "thesis")
    with alone_on_store(), pytest.raises(CommandError, match="being cleaned"):
        call_command("backup", folder / "b")
    monkeypatch.setattr(making, "_parts", lambda *_: files.chunks_of(tmp_path / "gone", 1))
    with pytest.raises(CommandError, match="gone"):
        call_command("backup", folder / "b")
    assert contents(folder) == before
