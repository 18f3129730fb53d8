import stat
import zipfile

import pytest

from problems.models import Problem
from problems.packages import listing, tree, zips


def add_link(path, name, target):
    entry = zipfile.ZipInfo(name)
    entry.external_attr = stat.S_IFLNK << 16
    with zipfile.ZipFile(path, "a") as archive:
        archive.writestr(entry, target)


@pytest.mark.parametrize(("folder", "slug"), [("", "sum"), ("wrapper/inner/", "inner"), ("inner\\", "inner")])
def test_a_zip_is_named_by_its_packages_folder_or_else_by_itself(write_zip, import_one, folder, slug):
    clutter = {"__MACOSX/problem.yaml": "", "data/secret/._2.in": "", "data/.DS_Store": ""}
    outcome = import_one(write_zip(clutter, [folder], "sum.kpp"))
    assert (outcome.problem.slug, outcome.problem.tests.count(), outcome.notes) == (slug, 1, ())


def test_a_folder_may_hold_packages_and_zips_of_packages(import_all, tmp_path, write_package, write_zip):
    write_package(folder="2020/a")
    write_zip(folders=["b/", "c/"])
    assert [outcome.problem.slug for outcome in import_all(tmp_path)] == ["a", "b", "c"]


def test_links_within_a_folder_are_followed(write_package, import_one):
    root = write_package({"data/secret/g/2.ans": "3\n"})
    (root / "data/secret/g/2.in").symlink_to(root / "data/secret/1.in")
    (root / "data/sample").symlink_to("secret/g")
    tests = import_one(root).problem.tests.all()
    assert [test.name for test in tests] == ["sample/2", "secret/1", "secret/g/2"]
    assert len({test.input_hash for test in tests}) == 1


def test_links_within_a_zip_are_followed(write_zip, import_one):
    add_link(path := write_zip(), "data/sample", "secret")
    assert import_one(path).problem.tests.count() == 2


@pytest.mark.parametrize("target", ["../../../outside", "{outside}", "2.in", "missing"])
def test_a_link_reaches_nothing_outside_the_package(tmp_path, write_package, write_zip, import_one, target):
    (tmp_path / "outside").write_text("private")
    target = target.format(outside=tmp_path / "outside")
    folder, archive = write_package({"data/secret/2.ans": ""}), write_zip({"data/secret/2.ans": ""})
    (folder / "data/secret/2.in").symlink_to(target)
    add_link(archive, "data/secret/2.in", target)
    for path in (folder, archive):
        assert import_one(path).errors[0] == "data/secret/2.in: is a link to something that is not in the package."


def test_a_loop_of_folders_is_refused(write_zip, import_one):
    add_link(path := write_zip(), "data/secret/again", "..")
    assert "loop" in import_one(path).errors[0]


def test_an_entry_that_climbs_out_of_the_zip_is_refused(write_zip, import_one):
    assert "outside" in import_one(write_zip({"../x": ""})).errors[0]


@pytest.mark.parametrize("limit", ["MAX_BYTES", "MAX_ENTRIES"])
def test_a_package_past_a_limit_is_refused(monkeypatch, write_package, write_zip, import_one, limit):
    for module in (listing, tree, zips):
        monkeypatch.setattr(module, limit, 3, raising=module is not listing)
    for path in (write_package(), write_zip()):
        assert "more than" in import_one(path).errors[0]


def test_a_damaged_entry_is_named_and_nothing_is_saved(write_zip, import_one):
    path = write_zip()
    path.write_bytes(path.read_bytes().replace(b"1 2\n", b"9 9\n"))
    assert import_one(path).errors[0].startswith("data/secret/1.in: cannot be read")
    assert not Problem.objects.exists()


def test_what_is_no_package_gives_an_error(tmp_path, import_one):
    assert "No problem package" in import_one(tmp_path).errors[0]
    assert "No such file" in import_one(tmp_path / "absent").errors[0]
    (tmp_path / "text.zip").write_text("hello")
    assert "not a zip" in import_one(tmp_path / "text.zip").errors[0]
