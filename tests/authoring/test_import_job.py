import os
from datetime import timedelta

import pytest
from django.core.exceptions import PermissionDenied
from django.utils import timezone

from accounts.models import User
from authoring.importing import actions, finishing, uploads, work
from authoring.importing.actions import start_import
from authoring.models import Import, ImportedPackage
from judge.errors import TooMany
from judge.models import Submission
from judge.queue.lease import MOST_LOSSES, LeaseLost
from judge.queue.queues import JUDGE, NotNow
from problems.models import Problem
from tests.import_files import contest, package, take_a_turn, upload


class Killed(BaseException):
    pass


@pytest.fixture(autouse=True)
def data_dir(settings, tmp_path):
    settings.OJ_DATA_DIR = tmp_path


@pytest.fixture
def before_storing(monkeypatch):
    """Has something happen when the package of that name is reached."""
    happenings, prepare = {}, finishing.prepare

    def prepare_after_it(package, name, report):
        happenings.get(name, lambda: None)()
        return prepare(package, name, report)

    monkeypatch.setattr(finishing, "prepare", prepare_after_it)
    return happenings


def raising(error):
    def do(*_):
        raise error

    return do


def results(job):
    return [f"{row.name} {row.result}" for row in job.packages.all()]


def let_leases_expire():
    Import.objects.update(lease_until=timezone.now() - timedelta(seconds=1))
    JUDGE.requeue_expired()


def test_the_upload_is_kept_until_the_job_is_done(teacher):
    job = start_import(teacher, [upload(contest("a", "b")), upload(b"junk", "bad.zip")], publish=True)
    assert uploads.path_of(job, 1).read_bytes() == b"junk"
    assert take_a_turn().done
    assert results(job) == ["a created", "b created", "bad.zip refused"]
    assert Problem.objects.filter(owner=teacher, published=True).count() == 2
    assert not uploads.path_of(job, 0).parent.exists()


def test_importing_again_keeps_submissions(teacher):
    start_import(teacher, [upload(package())])
    take_a_turn()
    Submission.objects.create(user=teacher, problem=Problem.objects.get(), language="c", status="done")
    start_import(teacher, [upload(package(**{"data/secret/1.ans": "4\n"}))])
    assert results(take_a_turn()) == ["set updated"]
    assert Problem.objects.get().submissions.count() == 1


def test_a_job_whose_worker_dies_goes_on_where_it_was(teacher, before_storing):
    job = start_import(teacher, [upload(contest(*"abcde"))])
    for name in "bcd":  # as many deaths as end a job that gets no further
        before_storing[name] = raising(Killed)
        with pytest.raises(Killed):
            take_a_turn()
        before_storing.clear()
        let_leases_expire()
    assert not take_a_turn().error
    assert results(job) == [f"{name} created" for name in "abcde"]
    assert [problem.slug for problem in Problem.objects.all()] == list("abcde")


def test_a_problem_is_not_saved_without_its_outcome(teacher, monkeypatch):
    start_import(teacher, [upload(package())])
    monkeypatch.setattr(ImportedPackage, "save", raising(Killed))
    with pytest.raises(Killed):
        take_a_turn()
    assert not Problem.objects.exists()


def test_a_package_that_keeps_killing_workers_is_named(teacher, before_storing):
    job = start_import(teacher, [upload(contest("a", "b"))])
    before_storing["b"] = raising(Killed)
    for _ in range(MOST_LOSSES):
        with pytest.raises(Killed):
            take_a_turn()
        let_leases_expire()
    job.refresh_from_db()
    assert (job.done, results(job)) == (True, ["a created"])
    assert "several times on b" in job.error
    assert not uploads.path_of(job, 0).exists()


def test_a_worker_that_has_lost_the_job_saves_nothing_and_leaves_the_upload(teacher, before_storing):
    job = start_import(teacher, [upload(contest("a"))])
    before_storing["a"] = let_leases_expire
    with pytest.raises(LeaseLost):
        take_a_turn()
    assert (Problem.objects.count(), results(job), uploads.path_of(job, 0).exists()) == (0, [], True)


def test_a_fault_on_one_package_does_not_stop_the_rest(teacher, before_storing):
    start_import(teacher, [upload(contest("a", "b"))])
    before_storing["a"] = raising(KeyError("x"))
    assert results(take_a_turn()) == ["a refused", "b created"]


def test_a_package_waits_for_a_sandbox_that_is_down(teacher):
    job = start_import(teacher, [upload(package(**{".timelimit": None, "submissions/accepted/a.py": "print(3)"}))])
    with pytest.raises(NotNow):
        take_a_turn()
    assert results(job) == []


def test_a_long_import_gives_way_to_other_work_and_to_other_imports(teacher, problem, monkeypatch):
    monkeypatch.setattr(work, "TURN_SECONDS", 0)
    monkeypatch.setattr(work, "TURN_PER_SEARCH", 0)
    long, short = (start_import(teacher, [upload(contest(*letters))]) for letters in ("abcd", "x"))
    assert [take_a_turn(), take_a_turn()] == [long, short]
    rejudge = Submission.objects.create(user=teacher, problem=problem, language="c", priority=1)
    assert take_a_turn().status == "queued"
    rejudge.delete()
    assert take_a_turn().done
    assert results(long) == [f"{name} created" for name in "abcd"]


def test_only_a_present_teacher_imports(teacher, student):
    with pytest.raises(PermissionDenied):
        start_import(student, [upload(package())])
    start_import(teacher, [upload(package())])
    User.objects.update(role="student")
    assert (take_a_turn().error, Problem.objects.count()) == ("You are no longer a teacher.", 0)


def test_refused_and_abandoned_uploads_are_removed_and_waiting_ones_are_not(teacher, settings, monkeypatch):
    abandoned, waiting = (start_import(teacher, [upload(package())]) for _ in range(2))
    for job in (abandoned, waiting):
        os.utime(uploads.path_of(job, 0).parent, (0, 0))
    abandoned.delete()
    settings.OJ_RATE_LIMITS = True
    monkeypatch.setattr(actions, "UNFINISHED", 1)
    with pytest.raises(TooMany):
        start_import(teacher, [upload(package())])
    assert list(settings.OJ_DATA_DIR.glob("uploads/*/*")) == [uploads.path_of(waiting, 0)]
