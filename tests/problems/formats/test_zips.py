import zipfile
from io import BytesIO

import pytest

from problems.packages import zips

PLAIN = {"1.in": "1\n", "1.out": "2\n"}
ICPC = {"problem.yaml": "name: Sum\n", ".timelimit": "1", "data/secret/1.in": "1\n", "data/secret/1.ans": "2\n"}


def zipped(files):
    with zipfile.ZipFile(content := BytesIO(), "w") as archive:
        for path, text in files.items():
            archive.writestr(path, text)
    return content.getvalue()


def within(folder, files):
    return {f"{folder}/{path}": text for path, text in files.items()}


@pytest.mark.parametrize("name", ["set.zip", "folder"])
def test_zips_within_a_zip_or_deep_in_a_folder_are_opened(write, read_all, name):
    found = read_all(write(within("contest", {"a.zip": zipped(ICPC), "b.ZIP": zipped(PLAIN), "c.zip": "torn"}), name))
    assert [(it.name, it.data) for it in found] == [("a", [("1\n", "2\n")]), ("b", [("1\n", "2\n")]), ("c.zip", [])]
    assert found[0].location.endswith(f"{name}/contest/a.zip")
    assert "not a zip" in found[2].errors


def test_zips_that_only_accompany_packages_are_not_problems(read_all):
    beside = {"a.zip": zipped(ICPC), "samples.zip": zipped(PLAIN), "slides.zip": zipped({"a.pdf": ""})}
    files = within("a", ICPC | {"attachments/b.zip": zipped(ICPC)}) | beside | {"c.zip": zipped(ICPC)}
    assert [it.name for it in read_all(files)] == ["a", "c"]
    assert [it.name for it in read_all(PLAIN | beside)] == ["set"]


def test_a_third_level_stays_shut(read):
    assert "only one within another" in read({"a.zip": zipped({"b.zip": zipped(ICPC)})}).errors


def test_zips_within_a_zip_share_its_limits(monkeypatch, read_all):
    monkeypatch.setattr(zips, "MAX_ENTRIES", 8)
    found = read_all({f"{name}.zip": zipped(ICPC) for name in "abc"})
    assert ["more than 8 files" in it.errors for it in found] == [False, True, True]


def test_a_huge_list_of_files_is_refused_before_it_is_read(monkeypatch, read):
    monkeypatch.setattr(zips, "MAX_INDEX_BYTES", 200)
    assert "list of files" in read(ICPC).errors


@pytest.mark.parametrize(("name", "encoding"), [("样例", "utf-8"), ("样例", "gbk"), ("Gödel", "cp437")])
def test_names_are_read_in_the_encoding_that_the_zip_does_not_state(tmp_path, read, name, encoding):
    stand_in = "Q" * len(name.encode(encoding))
    content = zipped({f"{stand_in}.in": "", f"{stand_in}.out": ""}).replace(stand_in.encode(), name.encode(encoding))
    (tmp_path / "download").write_bytes(content)
    assert [test.name for test in read(tmp_path / "download").package.tests] == [name]
