import shutil

import pytest

from authoring.models import Import
from problems.models import Problem
from problems.starters import STARTER_DIR
from tests.import_files import package, take_a_turn, upload

PROBLEMS = "/admin/problems/problem/"
IMPORT = f"{PROBLEMS}import/"


@pytest.mark.parametrize(("publish", "memory_bytes"), [({}, 1 << 30), ({"publish": "on"}, 0)])
def test_an_import_lists_what_became_of_each_package(door, teacher, settings, publish, memory_bytes):
    settings.FILE_UPLOAD_MAX_MEMORY_SIZE = memory_bytes
    files = [upload(b"not a zip", "bad.zip"), upload(package("<b>Sum"), "good.kpp")]
    address = door.post(IMPORT, {"packages": files} | publish).url
    assert "No judge worker is running." in door.get(address).text
    take_a_turn()
    problem, page = Problem.objects.get(), door.get(address).text
    assert (problem.slug, problem.owner, problem.published) == ("good", teacher, bool(publish))
    for part in ("bad.zip", "cannot be read", "Created", "&lt;b&gt;Sum", f"{PROBLEMS}{problem.pk}/change/"):
        assert part in page
    assert "data-busy" not in page
    assert address in door.get(IMPORT).text
    assert "Imported good." in door.get(f"{PROBLEMS}{problem.pk}/history/").text


def test_an_import_of_nothing_asks_for_a_file(door):
    assert "Choose at least one file" in door.post(IMPORT).text
    assert not Import.objects.exists()


def test_an_import_is_hidden_from_other_teachers(door, colleague, signed_in):
    address = door.post(IMPORT, {"packages": upload(package(), "exam.zip")}).url
    assert signed_in(colleague).get(address).status_code == 404
    assert "exam.zip" not in signed_in(colleague).get(IMPORT).text


def test_an_upload_overwrites_edits_only_when_the_box_is_ticked(door, editor, tmp_path):
    shutil.make_archive(tmp_path / "good", "zip", STARTER_DIR / "a-plus-b")

    def send(**ticks):
        address = door.post(IMPORT, {"packages": upload((tmp_path / "good.zip").read_bytes())} | ticks).url
        take_a_turn()
        return door.get(address).text

    assert 'name="overwrite"' in door.get(IMPORT).text
    assert "Created" in send()
    page = editor(problem := Problem.objects.get())
    for kind in ("tests", "programs"):
        for row in getattr(problem, kind).all():
            page.open(kind, row)
    assert page.press(help_level="hint")
    assert "Updated" in send()
    assert editor(problem).press(statement="Mine.")
    assert "changes to its statement." in send()
    assert Problem.objects.get().statement == "Mine."
    assert "Updated" in send(overwrite="on")
    assert Problem.objects.get().statement == problem.statement


def test_a_problem_is_exported_by_its_teacher_alone(draft, door, colleague, student, signed_in):
    address = f"{PROBLEMS}{draft.pk}/export/"
    assert door.get(address)["Content-Type"] == "application/zip"
    assert signed_in(colleague).get(address).status_code == 404
    assert signed_in(student).get(address).url.startswith("/admin/login/")


def test_what_other_judges_would_do_differently_is_told_before_the_download(draft, door):
    Problem.objects.update(time_factors={"java": 2})
    assert "the same time" in door.get(f"{PROBLEMS}{draft.pk}/export/").text
    assert door.get(f"{PROBLEMS}{draft.pk}/export/?download")["Content-Type"] == "application/zip"
