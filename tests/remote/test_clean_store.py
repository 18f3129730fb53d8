import os

import pytest
from django.core.management import CommandError, call_command

from judge.models import Submission
from judge.remote import marks
from problems import cleaning, store


@pytest.fixture(autouse=True)
def own_folder(db, settings, tmp_path):
    settings.OJ_DATA_DIR = tmp_path


def age_all(folder):
    for path in folder.glob("store/*/*"):
        os.utime(path, (0, 0))
    return set(folder.glob("store/*/*"))


def test_only_old_files_that_nothing_names_go_and_only_when_asked(problem, student, tmp_path):
    marks.mark_folder()
    stray, results = store.path(store.put([b"stray"])), [{"input_hash": store.put([b"of an earlier version"])}]
    Submission.objects.create(user=student, problem=problem, language="python", source="", results=results)
    files = age_all(tmp_path) | {store.path(store.put([b"young"]))}
    call_command("clean_store")
    assert set(tmp_path.glob("store/*/*")) == files
    call_command("clean_store", "--delete")
    assert set(tmp_path.glob("store/*/*")) == files - {stray}


def test_a_stray_that_is_stored_again_meanwhile_stays(tmp_path):
    store.put([b"stray"])
    age_all(tmp_path)
    (stray,) = cleaning.find_strays()
    store.put([b"stray"])
    assert not cleaning.remove(stray)
    assert stray.exists()


def test_the_folder_of_another_database_is_not_cleaned(tmp_path):
    store.put([b"another site's"])
    files = age_all(tmp_path)
    with pytest.raises(CommandError, match="has not run with this data folder"):
        call_command("clean_store", "--delete")
    assert set(tmp_path.glob("store/*/*")) == files
