import pytest

from problems import store

pytestmark = pytest.mark.usefixtures("languages_on_offer")

PAGE, API = "/problems/sum/", "/api/v1/problems/sum/"
GROUPS = [{"name": "small", "points": 30}, {"name": "large", "points": 70, "needs": ["small"], "time_limit_ms": 3000}]


def test_a_function_problem_shows_its_signature_and_its_samples_as_calls(make_problem, client):
    make_problem(signature="join(words: list[str], gap: str) -> str", samples=[('["a", "b"]\n"<"\n', '"a<b"\n')])
    text, facts = client.get(PAGE).text, client.get(API).json()
    assert "join(words: list[str], gap: str) -&gt; str" in text
    assert "join([&quot;a&quot;, &quot;b&quot;], &quot;&lt;&quot;)" in text
    assert 'value="rust"' not in text
    assert (facts["kind"], facts["languages"]) == ("function", ["python", "pypy", "cpp", "java", "javascript"])
    assert facts["starters"]["python"].startswith("def join(")


def test_an_interactive_problem_shows_no_sample_but_can_run_them(make_problem, client, student):
    make_problem(comparison="interactor", samples=[("424242\n", "")])
    client.force_login(student)
    text = client.get(PAGE).text
    assert "Flush your output" in text
    assert "Run samples" in text
    assert "424242" not in text
    assert client.get(API).json()["kind"] == "interactive"


def test_groups_languages_and_time_factors_are_public(make_problem, client):
    make_problem(groups=GROUPS, languages=["python", "c"], time_factors={"python": 3, "java": 2})
    facts = client.get(API).json()
    assert (facts["languages"], facts["time_factors"]) == (["python", "pypy", "c"], {"python": 3, "pypy": 3})
    assert facts["groups"][1] == GROUPS[1] | {"rule": "min", "memory_limit_mb": None}
    assert "Needs small." in client.get(PAGE).text


def test_hidden_code_the_checker_its_remarks_and_its_faults_never_reach_a_student(
    make_problem, make_submission, client, student
):
    frames = {"python": {"starter": "# begin", "before": "SECRET"}, "c": {"after": "SECRET"}}
    problem = make_problem(comparison="checker", frames=frames, show_first_failing_test=True)
    problem.programs.create(role="checker", language="python", source="SECRET")
    result = {"sample": True, "verdict": "WA", "time_ms": 1, "memory_kb": 1, "remark": "SECRET"}
    result |= dict.fromkeys(["note", "stdout", "stderr", "stdout_truncated"], "")
    result |= dict.fromkeys(["input_hash", "answer_hash"], store.put([b"1"]))
    submission = make_submission(student, problem, "WA", results=[result], fault="SECRET")
    client.force_login(student)
    for address in (PAGE, API, f"/submissions/{submission.pk}/", "/submissions/", "/"):
        response = client.get(address)
        assert (response.status_code, "SECRET" in response.text) == (200, False)
    assert client.get(API).json()["starters"] == {"python": "# begin", "pypy": "# begin", "c": ""}


def test_lists_show_a_partial_score_until_it_is_bettered(make_problem, make_submission, client, student, teacher):
    problem = make_problem(groups=GROUPS)
    for user, score in ((student, 30), (student, 10), (teacher, 70)):
        make_submission(user, problem, "WA", score=score)
    assert "/ 100" not in client.get("/").text
    client.force_login(student)
    assert "30 / 100" in client.get("/").text
    assert "10 / 100" in client.get("/submissions/").text
    make_submission(student, problem, score=100)
    assert "/ 100" not in client.get("/").text
