"""Groups, running every test and time factors, through a real worker and sandbox."""

from judge import actions
from judge.queue import events
from judge.reports import report_for

SMALL_ONLY = "n = int(input())\nprint(n if n < 100 else 1 // 0)"
GROUPS = [{"name": "small", "points": 30}, {"name": "large", "points": 50}, {"name": "huge", "points": 20}]


def judged(user, problem, source, language="python"):
    job = actions.submit(user, problem, language, source)
    assert events.wait_until_done(job, 120)
    return job


def echo_problem(make_problem, numbers, **fields):
    return make_problem(samples=[("1\n", "1\n")], hidden=[(f"{n}\n", f"{n}\n") for n in numbers], **fields)


def test_groups_give_partial_scores_and_skip_only_what_cannot_count(judge_worker, student, make_problem):
    groups = [GROUPS[1], GROUPS[0], GROUPS[2] | {"needs": ["large"]}]
    problem = echo_problem(make_problem, [500, 2, 2, 3, 4], groups=groups)
    for position, group in enumerate(["large", "large", "small", "small", "huge"], 1):
        problem.tests.filter(position=position).update(group=group)

    job = judged(student, problem, SMALL_ONLY)
    assert (job.verdict, job.score, job.max_score) == ("RE", 30, 100)
    assert [(group["name"], group["verdict"]) for group in job.groups] == [
        ("large", "RE"),
        ("small", "AC"),
        ("huge", None),
    ]
    tests = report_for(job, student).tests
    assert [(test.number, test.group) for test in tests] == [(1, ""), (2, "large"), (4, "small"), (5, "small")]
    assert (tests[1].exception, tests[1].input, tests[1].stderr) == ("ZeroDivisionError", None, None)

    problem.stop_at_failure = False
    problem.save()
    job = judged(student, problem, SMALL_ONLY)
    assert ([result["verdict"] for result in job.results], job.score) == (["AC", "RE", "AC", "AC", "AC", "AC"], 30)
    assert judged(student, problem, "print(input())").score == 100


def test_running_every_test_opens_only_the_first_failure_and_keeps_few_texts(judge_worker, student, make_problem):
    problem = echo_problem(make_problem, range(100, 130), stop_at_failure=False, show_first_failing_test=True)
    job = judged(student, problem, SMALL_ONLY)
    tests = report_for(job, student).tests
    assert [test.number for test in tests if test.visible] == [1, 2]
    assert [test.exception for test in tests[1:]] == ["ZeroDivisionError"] * 30
    assert sum("stderr" in result for result in job.results) == 11


def test_a_languages_factor_and_a_groups_limit_set_the_time_limit(judge_worker, student, teacher, make_problem):
    groups = [{"name": "own", "points": 1, "time_limit_ms": 100}]
    problem = make_problem(samples=[], groups=groups, time_factors={"python": 1.5}, time_limit_ms=9000)
    problem.tests.update(group="own")
    (test,) = report_for(judged(student, problem, "while True: pass"), teacher).tests
    assert (test.verdict, test.note) == ("TLE", "The program used more than 150 ms of CPU time.")


def test_a_sample_is_tried_under_its_groups_limit(judge_worker, student, make_problem):
    problem = make_problem(groups=[{"name": "own", "points": 1, "time_limit_ms": 100}], time_limit_ms=900)
    problem.tests.update(group="own")
    trial = actions.try_samples(student, problem, "python", "while True: pass")
    assert events.wait_until_done(trial, 120)
    assert trial.results[0]["note"] == "The program used more than 100 ms of CPU time."
