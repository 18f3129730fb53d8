"""From an action to a saved verdict, through a real worker and sandbox."""

from contextlib import nullcontext
from types import SimpleNamespace

import pytest
from django.utils import timezone

from judge import actions, backends
from judge.availability import SILENCE, offered_languages, trouble
from judge.models import Judge, Submission
from judge.progress import with_progress
from judge.queue import events
from judge.queue.queues import NotNow
from judge.reports import report_for
from judge.signals import judged
from judge.station import STATION, Station
from problems import store
from problems.models import Problem
from problems.versions import version_of
from sandbox.docker_backend import DockerBackend
from sandbox.local_backend import LocalBackend
from sandbox.steps import SandboxError
from tests.site import eventually

SUM = "print(sum(map(int, input().split())))"


def finished(job):
    assert events.wait_until_done(job, 120)
    return job


def test_a_submission_is_judged_recorded_and_rejudged(judge_worker, student, teacher, problem):
    def solved():
        return with_progress(Problem.objects.all(), student).get().solved

    announced = []
    judged.connect(receiver := lambda submission, **_: announced.append(submission.verdict))
    submission = finished(actions.submit(student, problem, "python", SUM))
    assert (submission.verdict, submission.score, len(submission.results)) == ("AC", 100, 2)
    assert submission.problem_version == version_of(problem)
    assert solved()

    problem.tests.filter(is_sample=False).update(answer_hash=store.put([b"0\n"]))
    assert actions.rejudge(student, Submission.objects.all()) == 0
    assert actions.rejudge(teacher, Submission.objects.all()) == 1
    assert (finished(submission).verdict, submission.score) == ("WA", 0)
    assert submission.problem_version == version_of(problem)
    assert not solved()
    eventually(lambda: announced == ["AC", "WA"])
    judged.disconnect(receiver)


def test_each_way_to_end_is_saved_with_its_message(judge_worker, student, make_problem, settings):
    problem = make_problem(samples=[("1 2\n", "3\n"), ("2 2\n", "4\n")])

    def submit(source):
        return finished(actions.submit(student, problem, "python", source))

    stopped = submit("import os\nos.system('true')")
    assert (stopped.verdict, stopped.results, stopped.message[:7]) == ("RJ", [], "Line 2:")
    broken = submit("print(")
    assert (broken.verdict, broken.score) == ("CE", 0)
    assert "SyntaxError" in broken.message
    assert [result["verdict"] for result in submit("print(4)").results] == ["WA"]

    trial = finished(actions.try_samples(student, problem, "python", "print(4)"))
    assert [result["verdict"] for result in trial.results] == ["WA", "AC"]
    run = finished(actions.run(student, "python", "print(input() * 2)\n1 / 0", "\ufeffé\r\n"))
    assert (run.verdict, run.stdout) == ("RE", "éé\n")
    assert "ZeroDivisionError" in run.stderr

    settings.OJ_GUARD = "aiassist.guard.no_such_function"
    unscreened = submit(SUM)
    assert (unscreened.verdict, unscreened.findings[0]["risk"]) == ("AC", "medium")

    problem.tests.filter(is_sample=False).update(input_hash="0" * 64)
    assert submit(SUM).verdict == "SE"
    assert Submission.objects.count() == 5


def test_a_hidden_test_shows_a_student_nothing_that_the_program_chose(judge_worker, student, teacher, problem):
    source = """
import sys
line = input()
print(3 if line == "1 2" else line)
if line != "1 2":
    print(line, file=sys.stderr)
    raise type("E" + line.replace(" ", "") + "Error", (KeyError,), {})(line)
"""
    submission = finished(actions.submit(student, problem, "python", source))
    report = report_for(submission, student)
    assert "7000" not in repr(report)
    assert (report.tests[1].verdict, report.tests[1].exception, report.tests[1].time_ms) == ("RE", "", None)
    assert report.time_ms % 10 == report.memory_kb % 1024 == 0
    assert report_for(submission, teacher).tests[1].input == "70001 70002\n"

    plain = finished(actions.submit(student, problem, "python", "print({'1 2': 3}[input()])"))
    assert report_for(plain, student).tests[1].exception == "KeyError"
    plain.problem.show_first_failing_test = True
    assert report_for(plain, student).tests[1].expected == "140003\n"


def test_submissions_wait_while_no_sandbox_starts(judge_worker, student, problem, monkeypatch):
    def refuse(self):
        raise SandboxError("The engine is down.")

    monkeypatch.setattr(type(STATION.backend), "start", refuse)
    submissions = [actions.submit(student, problem, "python", SUM) for _ in range(10)]
    eventually(lambda: trouble() == "The engine is down.")
    assert Submission.objects.filter(status="queued").exists()
    monkeypatch.undo()
    assert {finished(submission).verdict for submission in submissions} == {"AC"}


@pytest.fixture
def dying_engine(judge_worker, monkeypatch):
    """Make it fail its checks, with `append`."""
    signs = []

    def check(self):
        if signs:
            raise SandboxError("The engine is down.")

    monkeypatch.setattr(type(STATION.backend), "check", check)
    return signs


def test_a_broken_sandbox_is_the_jobs_failure_only_while_the_engine_answers(dying_engine):
    with pytest.raises(SandboxError), STATION.box("python"):
        raise SandboxError("The sandbox ended unexpectedly.")
    assert not STATION.trouble
    dying_engine.append("down")
    with pytest.raises(NotNow), STATION.box("python"):
        raise SandboxError("The sandbox ended unexpectedly.")
    assert STATION.trouble == "The engine is down."


def test_a_language_is_not_blamed_for_an_engine_that_dies_during_its_test(dying_engine, monkeypatch):
    def fault_of(language, pool):
        dying_engine.append("down")
        return "The sandbox ended unexpectedly." if language.id == "python" else ""

    monkeypatch.setattr("judge.station.fault_of", fault_of)
    STATION.connect()
    assert (STATION.trouble, STATION.faults["python"]) == ("The engine is down.", "")


@pytest.fixture
def machine(monkeypatch, settings, tmp_path):
    """Say which back ends the machine has."""
    settings.OJ_DATA_DIR = tmp_path
    present = set()

    def check(self):
        if self.name not in present:
            raise SandboxError(f"No {self.name}.")

    monkeypatch.setattr(DockerBackend, "check", check)
    monkeypatch.setattr(LocalBackend, "check", check)
    return present


def test_auto_never_falls_back_from_docker_once_it_has_chosen_it(machine):
    machine.update({"docker", "local"})
    assert backends.choose_backend("owner").name == "docker"
    machine.remove("docker")
    with pytest.raises(SandboxError, match="No docker"):
        backends.choose_backend("owner")


def test_with_no_sandbox_both_causes_are_given_and_nothing_is_chosen(machine):
    (station := Station()).connect()
    assert station.trouble == "No docker.\nNo local."
    machine.add("local")
    assert backends.choose_backend("owner").name == "local"


@pytest.mark.parametrize("role", ["checker", "interactor"])
def test_a_problem_that_has_lost_its_referee_tells_its_teacher(judge_worker, student, make_problem, role):
    job = actions.submit(student, make_problem(comparison=role), "python", "print(3)")
    assert events.wait_until_done(job, 120)
    assert (job.verdict, job.failures) == ("SE", 0)
    assert f"needs the problem's {role}" in job.fault


def test_the_guard_reads_python_that_is_indented_to_fit_hidden_code(judge_worker, student, make_problem):
    frame = {"before": "def add(a, b):", "after": "print(add(*map(int, input().split())))"}
    problem = make_problem(frames={"python": frame})
    sources = ["    return a + b", "    import os\n    os.system('true')"]
    honest, other = jobs = [actions.submit(student, problem, "python", source) for source in sources]
    assert all(events.wait_until_done(job, 120) for job in jobs)
    assert (honest.verdict, honest.findings) == ("AC", [])
    assert (other.verdict, other.findings[0]["line"]) == ("RJ", 2)


def test_a_worker_leaves_a_language_that_it_lacks_to_one_that_has_it(db):
    station, now = Station(), timezone.now()
    station.trouble, station.faults, station._pool = "", {"java": "No JDK.", "python": ""}, object()
    Judge.objects.create(name="gone", languages=["go"], seen_at=now - 2 * SILENCE)
    other = Judge.objects.create(name="other", languages=["java"], seen_at=now)
    station._report()
    assert [it.id for it in offered_languages()] == ["python", "java"]
    with pytest.raises(NotNow), station.box("java"):
        pass
    other.delete()
    with pytest.raises(SandboxError, match="No JDK"), station.box("java"):
        pass


def test_a_job_is_left_only_to_a_worker_that_has_both_its_languages(db):
    station = Station()
    station.trouble, station.faults, station._pool = (
        "",
        {"java": "", "cpp": "No g++."},
        SimpleNamespace(box=nullcontext),
    )
    other = Judge.objects.create(name="other", languages=["cpp"], seen_at=timezone.now())
    with pytest.raises(SandboxError, match="No g"), station.box("java"), station.box("cpp"):
        pass
    with pytest.raises(NotNow), station.box("cpp"):
        pass
    other.languages.append("java")
    other.save()
    with pytest.raises(NotNow), station.box("java"), station.box("cpp"):
        pass
