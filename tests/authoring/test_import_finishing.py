import contextlib
from dataclasses import replace
from unittest.mock import Mock

import pytest
from django.core.management import CommandError, call_command
from hypothesis import given
from hypothesis import strategies as st

from authoring.importing import own_sandboxes, time_limits
from authoring.importing.finishing import Finisher
from authoring.importing.own_sandboxes import OwnSandboxes
from authoring.importing.time_limits import limit_by_rule_ms
from judge.backends import choose_backend
from judge.models import Judge
from problems.importing import Importer
from problems.models import Problem
from problems.packages.formats import Found
from problems.packages.rules import Group
from problems.packages.schema import Case, Judging, Package, Source, Statement, TimeRule
from problems.packages.tree import File
from sandbox import docker_backend
from sandbox.steps import SandboxError
from tests.conftest import prepared
from tests.import_files import package, zipped

SUM = "print(sum(map(int, input().split())))"
BUSY = "import time\nwhile time.process_time() < 0.25: pass\n"


def case(name, given="1 2\n", answer="3\n", **more):
    return Case(name, False, File.of(name, given.encode()), File.of(name, answer.encode()), **more)


def solution(name, source=SUM, language="python", **more):
    return Source("solution", name, language, source, **more)


UNTIMED = Package("Sum", Statement("Add."), Judging(0, 256, 8), [case("1")], [], time_rule=TimeRule(100, 100))


@pytest.fixture(scope="module")
def own():
    prepared(choose_backend("tests"))
    with contextlib.closing(OwnSandboxes()) as sandboxes:
        yield sandboxes


@pytest.fixture
def take(db, own):
    def run(*programs, tests=UNTIMED.tests, **judging):
        given = replace(UNTIMED, programs=list(programs), tests=tests, judging=replace(UNTIMED.judging, **judging))
        finisher = Finisher(own, lambda language: language in ("python", "c"))
        return Importer(None, prepare=finisher.prepare).take(Found("sum", "sum", lambda _: given))

    return run


@pytest.mark.parametrize(
    ("slowest_ms", "rule", "limit_ms"),
    [
        (3, TimeRule(5), 1000),
        (400, TimeRule(5), 2000),
        (401, TimeRule(5), 3000),
        (499, TimeRule(5, rounding="nearest"), 2000),
        (500, TimeRule(5, rounding="nearest"), 3000),
        (100, TimeRule(5, 3000, "nearest"), 3000),
        (610, TimeRule(2, 250), 1250),
        (3000, TimeRule(1.1, 100), 3300),
        (14_000, TimeRule(5), 60_000),
    ],
)
def test_a_limit_follows_the_formats_rule(slowest_ms, rule, limit_ms):
    assert limit_by_rule_ms(slowest_ms, rule) == limit_ms


@given(st.integers(0, 15_000), st.floats(1, 20), st.integers(1, 5000))
def test_rounding_up_never_gives_less_than_the_rule_asks(slowest_ms, multiplier, step_ms):
    limit_ms = limit_by_rule_ms(slowest_ms, TimeRule(multiplier, step_ms))
    assert max(1000, min(60_000, slowest_ms * multiplier - 0.001)) <= limit_ms <= 60_000


def test_the_slowest_reference_that_passes_sets_the_limit(take):
    outcome = take(
        solution("quick.py"),
        solution("slow.py", BUSY + SUM, "pypy"),
        solution("wrong.py", "print(4)"),
        solution("broken.c", "int main(", "c"),
        solution("a.rs", "fn main() {}", "rust"),
        solution("endless.py", "while True: pass", expected_verdict="TLE"),
    )
    assert 24_000 <= outcome.problem.time_limit_ms == Problem.objects.get().time_limit_ms
    assert "slowest accepted solution, slow.py" in outcome.notes[0]
    assert [note.partition(", so")[0] for note in outcome.notes[1:]] == [
        "wrong.py: gets WA on 1",
        "broken.c: does not compile",
        "a.rs: is in rust, which this site lacks",
    ]


def test_with_no_reference_left_the_package_is_refused_with_the_cure(take):
    errors = take(solution("crash.py", "1 / 0")).errors
    assert errors[0].startswith("crash.py: gets RE on 1")
    assert ".timelimit" in errors[1]
    assert not Problem.objects.exists()


def test_a_slow_reference_is_timed_on_the_largest_of_the_different_tests(take, monkeypatch):
    monkeypatch.setattr(time_limits, "SECONDS_FOR_A_REFERENCE", 0)
    tests = [case("a/1", group="a"), case("b/1", group="b"), case("b/2", "100 200\n", "300\n", group="b")]
    outcome = take(solution("a.py", "print(300)"), tests=tests, groups=[Group("a", 1), Group("b", 1)])
    assert outcome.notes[1] == "a.py: is slow, so it was timed on only the largest 1 of 2 tests."


@pytest.mark.parametrize("role", ["checker", "interactor"])
def test_a_referee_must_compile(take, role):
    errors = take(Source(role, "judge.c", "c", "int main() { return missing; }"), comparison=role).errors
    assert errors[0].startswith(f"The {role} “judge.c” does not compile.")
    assert "missing" in errors[0]
    assert take(Source(role, "judge.c", "c", "int main() { return 42; }"), comparison=role, time_limit_ms=500).created


def test_the_site_finds_a_checker_already_built(take, settings):
    before = set(settings.OJ_DATA_DIR.glob("builds/**/*"))
    take(Source("checker", "a.c", "c", "int main() { return 40 + 2; }"), comparison="checker", time_limit_ms=500)
    assert set(settings.OJ_DATA_DIR.glob("builds/**/*")) > before


def test_a_sites_workers_leave_a_commands_sandbox_alone(db, own, monkeypatch):
    monkeypatch.setattr(docker_backend, "ORPHAN_SECONDS", -10)
    with own.box("python") as box:
        choose_backend("a worker").remove_orphans({"a worker"})
        assert box.is_alive()
    assert not Judge.objects.exists()


def test_without_a_sandbox_the_command_refuses_only_the_packages_that_need_one(db, tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(own_sandboxes, "choose_backend", choose := Mock(side_effect=SandboxError("No engine.")))
    untimed = package(**{".timelimit": None, "submissions/accepted/a.py": SUM})
    for name, files in {"a.zip": untimed, "b.zip": package(), "c.zip": untimed}.items():
        (tmp_path / name).write_bytes(zipped(files))
    call_command("import_problems", tmp_path / "b.zip")
    assert not choose.called
    with pytest.raises(CommandError, match="Refused 2 of 3"):
        call_command("import_problems", tmp_path)
    told = capsys.readouterr().err
    assert (told.count("docker compose exec judge"), told.count("No engine."), choose.call_count) == (2, 2, 1)
