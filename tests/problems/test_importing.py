from concurrent.futures import ThreadPoolExecutor
from unittest.mock import Mock

import pytest
from django.core.management import CommandError, call_command
from django.db import connection

from problems import store
from problems.importing import Importer
from problems.models import Problem
from problems.packages.formats import Found
from problems.packages.schema import Case, Judging, Package, Statement
from problems.packages.tree import File
from problems.starters import load_starter_problems
from tests.import_files import zipped

ANOTHER_PROBLEM = {"problem.yaml": "name: Product", "data/secret/1.ans": "2\n"}


def test_importing_again_updates_and_keeps_what_a_package_cannot_say(write_package, import_one):
    solution = {"submissions/accepted/a.c": "x"}
    first = import_one(write_package(solution | {"data/secret/2.in": "", "data/secret/2.ans": ""}), publish=True)
    program = first.problem.programs.get()
    Problem.objects.update(slug="renamed", help_level="hint", difficulty="hard")
    second = import_one(write_package(ANOTHER_PROBLEM | {"data/secret/2.in": None, "data/secret/2.ans": None}))
    problem = Problem.objects.get(pk=first.problem.pk)
    assert (first.created, second.created, problem.title, problem.tests.count()) == (True, False, "Product", 1)
    assert (problem.slug, problem.published, problem.help_level, problem.difficulty) == (
        "renamed",
        True,
        "hint",
        "hard",
    )
    assert problem.programs.get() == program
    assert second.notes == ("Removed tests that the package lacks: secret/2.",)


def test_a_bad_update_changes_nothing(imported):
    imported()
    assert imported(ANOTHER_PROBLEM | {"data/secret/2.in": ""}).errors
    assert Problem.objects.get().title == "Sum"


def test_another_owner_or_origin_gets_a_new_slug_and_is_told(write_package, import_one, teacher):
    import_one(write_package(folder="a/1"))
    other_owner = import_one(write_package(folder="a/1"), owner=teacher)
    other_origin = import_one(write_package(folder="b/1"))
    assert (other_owner.problem.slug, other_owner.problem.owner, other_origin.problem.slug) == ("1-2", teacher, "1-3")
    assert other_origin.notes == ("Another problem has the slug 1, so this one is 1-3.",)


@pytest.mark.parametrize(
    ("changes", "name", "created"),
    [
        ({"data/secret/1.ans": "4\n"}, "set.zip", False),
        ({"problem.yaml": "name: Total"}, "set.zip", False),
        (ANOTHER_PROBLEM, "set.zip", True),
        ({}, "other.zip", True),
    ],
)
def test_an_upload_updates_only_the_same_problem_from_the_same_file(write_zip, import_one, changes, name, created):
    import_one(write_zip(folders=["1/"], name="first.upload"), name="set.zip")
    assert import_one(write_zip(changes, ["1/"], name="second.upload"), name=name).created is created


def test_an_untitled_upload_is_known_by_its_statement_or_its_tests(write_zip, import_one):
    def slug(statement, answer):
        files = {"problem.yaml": "", "problem_statement/problem.en.tex": statement, "data/secret/1.ans": answer}
        return import_one(write_zip(files, ["1/"]), name="problem-export.zip").problem.slug

    assert [slug("Add.", "3"), slug("Multiply.", "2"), slug("Add.", "4"), slug("Multiply!", "2")] == ["1", "1-2"] * 2


@pytest.mark.parametrize("statement", ["notes.pdf", "statement.pdf"])
def test_two_bare_sets_of_tests_of_one_name_stay_apart(tmp_path, import_one, statement):
    for answer in "32":
        (tmp_path / "upload").write_bytes(zipped({"1.in": "1 2", "1.out": answer, statement: f"%PDF-1.4 {answer}"}))
        assert import_one(tmp_path / "upload", name="tests.zip").created


def found_with(title, samples):
    tests = [Case(f"s{n}", True, File.of("in", b"1\n"), File.of("ans", b"1\n")) for n in range(samples)]
    return Found("1", "set.xml/1", lambda _: Package(title, Statement("Do it."), Judging(1000, 256, 8), tests, []))


@pytest.mark.parametrize(("samples", "lacking"), [(1, "no hidden tests"), (0, "no tests")])
def test_a_package_without_hidden_tests_stays_a_draft(db, samples, lacking):
    outcome = Importer(None, publish=True).take(found_with("Echo", samples))
    assert not Problem.objects.get().published
    assert outcome.notes[0].startswith(f"It stays a draft: it has {lacking}")


def test_having_no_tests_does_not_make_two_uploads_the_same_problem(db):
    assert all(Importer(None, kind="upload").take(found_with(title, 0)).created for title in ("One", "Another"))


def test_files_in_a_batch_are_stored_once_each_and_leave_no_draft(settings, tmp_path, monkeypatch):
    settings.OJ_DATA_DIR = tmp_path
    monkeypatch.setattr(store, "MOST_DRAFTS", 3)
    contents = [b"%d" % (number % 7) * (number % 7) for number in (1, 1, 2, 6, 6, 0, 3, 2, 4, 5, 8)]
    with store.batch() as batch:
        hashes = [batch.put([content]) for content in contents]
    assert [store.path(each).read_bytes() for each in hashes] == contents
    assert {path for path in tmp_path.rglob("*") if path.is_file()} == set(map(store.path, hashes))


def test_a_file_that_did_not_reach_the_disk_gets_no_name(settings, tmp_path, monkeypatch):
    settings.OJ_DATA_DIR = tmp_path
    monkeypatch.setattr(store.os, "fsync", Mock(side_effect=OSError("No space left on device")))
    with pytest.raises(OSError, match="No space"):
        store.put([b"1"])
    assert not [path for path in tmp_path.rglob("*") if path.is_file()]


@pytest.mark.parametrize(
    ("folder", "slug"), [("A_b", "A_b"), ("Två ord", "tva-ord"), ("和", "sum"), ("x" * 99, "x" * 80)]
)
def test_the_folders_name_is_made_into_a_slug(write_package, import_one, folder, slug):
    assert import_one(write_package(folder=folder)).problem.slug == slug


def test_the_command_goes_on_past_a_bad_package_and_then_fails(write_package, teacher, capsys):
    paths = [write_package({".timelimit": None}, "bad"), write_package()]
    with pytest.raises(CommandError, match="Refused 1 of 2"):
        call_command("import_problems", "--publish", "--owner", "teacher", *paths)
    assert Problem.objects.get(published=True, owner=teacher).slug == "sum"
    assert "Refused bad:\n  .timelimit" in capsys.readouterr().err


def test_a_student_cannot_be_made_an_owner(write_package, student):
    with pytest.raises(CommandError, match="no teacher called student"):
        call_command("import_problems", "--owner", "student", write_package())


@pytest.fixture
def starters(monkeypatch, tmp_path, write_package):
    monkeypatch.setattr("problems.starters.STARTER_DIR", tmp_path)
    for name, difficulty in {"a": "hard", "b": "medium", "c": "easy", "d": "easy"}.items():
        write_package({"problem.yaml": f"difficulty: {difficulty}"}, name)


def test_starters_load_once_with_the_easiest_first(db, starters, django_assert_num_queries):
    load_starter_problems()
    assert [problem.slug for problem in Problem.objects.filter(published=True, owner=None)] == ["c", "d", "b", "a"]
    Problem.objects.filter(slug="a").delete()
    with django_assert_num_queries(1):
        assert load_starter_problems() == []


def at_once(*jobs):
    def run(job):
        try:
            return job()
        finally:
            connection.close()

    with ThreadPoolExecutor() as pool:
        return list(pool.map(run, jobs))


def test_two_starts_at_once_load_each_starter_once(transactional_db, starters):
    at_once(load_starter_problems, load_starter_problems)
    assert [problem.slug for problem in Problem.objects.all()] == ["c", "d", "b", "a"]


def test_the_same_import_twice_at_once_makes_one_problem(transactional_db, import_all, write_package):
    path = write_package()
    at_once(*[lambda: import_all(path)] * 2)
    assert Problem.objects.get().tests.count() == 1
