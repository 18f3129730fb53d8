import contextlib
import io

import pytest
from django.core.management import CommandError, call_command
from rest_framework.test import APIClient

from accounts.models import Role, User
from authoring import turns
from authoring.models import Verification
from authoring.snapshot import Snapshot
from authoring.verifying import jobs
from authoring.verifying.grid import Cell, Grid
from authoring.verifying.remarks import remarks_on
from authoring.verifying.running import fill
from judge import actions, publishing
from judge.engine.verdicts import Verdict
from judge.models import Trial
from judge.queue.job import Priority
from sandbox.local_backend import LocalBackend
from sandbox.pool import Pool
from tests.conftest import PoolSandboxes, prepared

READ = "a, b = map(int, input().split())\n"
GOOD = READ + "print(a + b)"
WRONG_ON_ZERO = READ + "print(a + b if a else -1)"
AT_MOST = "import sys\n" + READ + "print('too large', file=sys.stderr)\nsys.exit(42 if a <= int(sys.argv[1]) else 43)"
HIDDEN = (("0 5\n", "5\n"), ("7 7\n", "14\n"), ("900 1\n", "901\n"))


def busy(seconds):
    return f"import time\n{READ}while a > 100 and time.process_time() < {seconds}: pass\nprint(a + b)"


@pytest.fixture(scope="module")
def boxes():
    with contextlib.closing(Pool(prepared(LocalBackend()), 2)) as pool:
        yield PoolSandboxes(pool)


@pytest.fixture
def station(boxes, monkeypatch, languages_on_offer):
    """Take one turn of the verification that is next in the queue."""
    monkeypatch.setattr(jobs, "STATION", boxes)

    def turn():
        jobs.VERIFICATIONS.work(lease := jobs.VERIFICATIONS.claim(Priority.BACKGROUND))
        return lease.job

    return turn


@pytest.fixture
def make(make_problem, teacher):
    def make(slug="sum", solutions=(("good", GOOD, "AC"),), **fields):
        problem = make_problem(slug, hidden=HIDDEN, owner=teacher, **fields)
        for name, source, label in solutions:
            problem.programs.create(name=name, language="python", source=source, expected_verdict=label)
        return problem

    return make


@pytest.fixture
def verified(boxes):
    """Stops after every step, and goes on from the stored grid, as a job on a busy site would."""

    def run(problem, offers=lambda language: language == "python"):
        snapshot = Snapshot.of(problem)
        grid = Grid.empty(snapshot, offers)
        while True:
            grid = Grid.model_validate_json(grid.model_dump_json())
            with contextlib.closing(fill(grid, snapshot, boxes, offers)) as steps:
                if not all([next(steps, None), next(steps, None)]):
                    return {row.name: row for row in grid.solutions}, remarks_on(grid)

    return run


def said(remarks, level):
    return "\n".join(f"{it.message} {it.detail}" for it in remarks if it.level == level)


def verdicts(row):
    return " ".join(cell.verdict for cell in row.cells)


def test_every_solution_meets_every_test_and_those_that_miss_their_label_are_errors(make, verified):
    solutions = [("zero", WRONG_ON_ZERO, "WA RE"), ("uncaught", GOOD, "WA"), ("typo", "print(", "AC")]
    problem = make(solutions=solutions)
    problem.programs.create(name="jit", language="pypy", source=GOOD)
    problem.programs.create(name="oxide", language="rust", source="fn main() {}")
    rows, remarks = verified(problem)
    assert verdicts(rows["zero"]) == "AC WA AC AC"
    assert (rows["jit"].language, rows["jit"].verdict) == ("python", "AC")
    assert [it.message for it in remarks if it.level == "error"] == [
        "“typo” got CE instead of AC.",
        "“uncaught” got AC instead of WA.",
    ]
    assert "“oxide” was not run" in said(remarks, "warning")


def test_validators_get_each_tests_arguments_and_a_broken_one_hides_nothing(make, verified):
    problem = make()
    problem.tests.update(validator_args="1000")
    problem.tests.filter(position=2).update(validator_args="5")
    problem.programs.create(name="broken", role="validator", language="python", source="(")
    problem.programs.create(name="bounds", role="validator", language="python", source=AT_MOST)
    rows, remarks = verified(problem)
    assert "“broken” cannot be run" in said(remarks, "error")
    assert "“bounds” rejects the input of Test 3. Test 3: “bounds” rejects it. too large" in said(remarks, "error")
    assert rows["good"].as_labelled


def test_scores_are_those_of_a_submission_though_no_test_is_skipped(make, verified):
    groups = [{"name": "a", "points": 20}, {"name": "b", "points": 30, "needs": ["a"]}, {"name": "c", "points": 50}]
    problem = make(solutions=[("zero", WRONG_ON_ZERO, "PARTIAL")], groups=groups)
    for position, name in enumerate("abc", 1):
        problem.tests.filter(position=position).update(group=name)
    row = verified(problem)[0]["zero"]
    assert (verdicts(row), row.score, row.as_labelled) == ("AC WA AC AC", 50, True)
    assert [group.score for group in row.groups] == [0, 0, 50]


def test_a_slow_solution_is_timed_again_to_see_whether_it_only_just_fails(make, verified):
    problem = make(solutions=[("near", busy(0.24), "TLE"), ("far", busy(9), "TLE")], time_limit_ms=200)
    rows, remarks = verified(problem)
    assert verdicts(rows["near"]) == verdicts(rows["far"]) == "AC AC AC TLE"
    assert "“near” only just fails" in said(remarks, "warning")
    assert "far" not in said(remarks, "warning")


@pytest.mark.parametrize(("time_ms", "warned"), [(1500, False), (1501, True)])
def test_a_reference_is_close_to_the_limit_above_half_of_its_languages(make, time_ms, warned):
    grid = Grid.empty(Snapshot.of(make(time_factors={"python": 3})), bool)
    row = grid.solutions[0]
    row.cells, row.verdict, row.done = [Cell(Verdict.AC, 1), Cell(Verdict.AC, time_ms)], Verdict.AC, True
    assert ("1,501 of 3,000 ms on Test 2" in said(remarks_on(grid), "warning")) == warned


def test_a_checker_that_rejects_an_answer_or_crashes_on_an_output_hides_nothing(make, verified):
    checker = "import sys\nfound = int(input())\nassert found >= 0\nsys.exit(43 if found == 14 else 42)"
    problem = make(solutions=[("good", GOOD, "AC"), ("zero", WRONG_ON_ZERO, "WA")], comparison="checker")
    problem.programs.create(name="picky", role="checker", language="python", source=checker)
    rows, remarks = verified(problem)
    assert (verdicts(rows["zero"]), rows["zero"].verdict) == ("AC SE WA AC", "SE")
    for part in ("own answer to Test 3", "while judging “zero” on Test 2", "“good” got WA instead of AC"):
        assert part in said(remarks, "error")
    problem.programs.filter(role="checker").update(source="(")
    assert "The checker “picky” cannot be run" in said(verified(problem)[1], "error")


def test_an_interactive_problem_is_verified_through_its_interactor(make, verified):
    interactor = "import sys\nprint(open(sys.argv[1]).read(), end='', flush=True)\n"
    interactor += "sys.exit(42 if int(input()) == int(open(sys.argv[2]).read()) else 43)"
    problem = make(solutions=[("good", GOOD, "AC"), ("zero", WRONG_ON_ZERO, "WA")], comparison="interactor")
    problem.programs.create(role="interactor", language="python", source=interactor)
    rows, remarks = verified(problem)
    assert (verdicts(rows["zero"]), said(remarks, "error")) == ("AC WA AC AC", "")


def test_it_steps_aside_only_while_another_job_waits(make, teacher, station, monkeypatch):
    monkeypatch.setattr(turns, "LONGEST_TURN_SECONDS", 0)
    first, second = (jobs.verify(teacher, make(slug)) for slug in "ab")
    assert [station().pk, station().pk, station().pk] == [first.pk, second.pk, first.pk]
    second.delete()
    trial = actions.experiment(teacher, first.problem, "python", GOOD)
    assert not station().done
    trial.delete()
    assert verdicts(Grid.model_validate(station().grid).solutions[0]) == "AC AC AC AC"


def test_publishing_goes_by_what_a_verification_found(make, teacher, station):
    problem = make(solutions=[("good", GOOD, "AC"), ("zero", WRONG_ON_ZERO, "TLE")], published=False)
    jobs.verify(teacher, problem)
    station()
    publishing.run_unproven_references(teacher, problem)
    assert not Trial.objects.exclude(status="done").exists()
    assert publishing.publish(teacher, problem) == ["The solution “zero” got WA instead of TLE."]


def test_the_problem_s_page_shows_the_longest_time_that_a_verification_found(make, teacher, station, client):
    problem = make(solutions=[("good", GOOD, "AC")], published=False)
    jobs.verify(teacher, problem)
    longest_ms = max(cell.time_ms for cell in Grid.model_validate(station().grid).solutions[0].cells)
    client.force_login(teacher)
    page = client.get(f"/admin/problems/problem/{problem.pk}/change/")
    assert f"{longest_ms} of {problem.time_limit_ms} ms" in page.text


def test_a_change_between_turns_ends_it(make, teacher, station):
    job = jobs.verify(teacher, problem := make())
    assert jobs.verify(teacher, problem) == job
    problem.tests.last().delete()
    assert station().error == jobs.CHANGED


@pytest.mark.parametrize("change", ["validator_args", "expected_verdict", "time_limit_ms"])
def test_the_api_and_the_page_show_the_grid_until_and_after_it_is_outdated(make, teacher, station, client, change):
    problem, api = make(solutions=[("<b>zero", WRONG_ON_ZERO, "AC")]), APIClient()
    api.force_authenticate(teacher)
    client.force_login(teacher)
    started = api.post("/api/v1/verifications/", {"problem": "sum"})
    assert (started.status_code, started.json()["passed"]) == (201, None)
    page, address = f"/admin/problems/problem/{problem.pk}/verify/", f"/api/v1/verifications/{started.json()['id']}/"
    assert "data-busy" in client.post(page, follow=True).text
    station()
    job, text = api.get(address).json(), client.get(page).text
    assert (job["passed"], job["outdated"], job["runs_done"]) == (False, False, 4)
    assert job["solutions"][0]["verdicts"] == ["AC", "WA", "AC", "AC"]
    assert all(part in text for part in ("&lt;b&gt;zero", "Failed", "0 5", '<td class="WA">WA</td>'))
    assert not any(part in text for part in ("<b>zero", "Outdated", "data-busy"))
    rows = {"validator_args": problem.tests, "expected_verdict": problem.programs}.get(change, type(problem).objects)
    rows.update(**{change: "500"})
    assert api.get(address).json()["outdated"]
    assert "Outdated" in client.get(page).text


def test_only_the_problems_teachers_start_or_read_one(make, teacher, student, languages_on_offer, client):
    job, api = jobs.verify(teacher, make()), APIClient()
    for user in (student, User.objects.create_user("colleague", role=Role.TEACHER)):
        api.force_authenticate(user)
        assert api.post("/api/v1/verifications/", {"problem": "sum"}).status_code == 403
        assert {api.get(f"/api/v1/verifications/{job.pk}/{rest}").status_code for rest in ("", "events/")} == {404}
    client.force_login(user)
    assert client.get(f"/admin/problems/problem/{job.problem_id}/verify/").status_code == 404
    assert Verification.objects.count() == 1


def test_the_command_goes_on_past_a_failure_and_then_fails(make, settings, boxes):
    settings.OJ_SANDBOX = "local"
    make("bad", [("zero", WRONG_ON_ZERO, "AC")])
    make("fine")
    with pytest.raises(CommandError, match=r"1 of 2 problems failed: bad\."):
        call_command("verify_problems", stdout=(out := io.StringIO()))
    assert "✓ good got AC" in out.getvalue()
    with pytest.raises(CommandError, match="no problem called absent"):
        call_command("verify_problems", "fine", "absent")
