"""These processes never poll, so a lost wake-up or event makes a test wait until it fails."""

import json

import pytest

from tests.model_server import ModelServer, program
from tests.production.stack import SUM
from tests.site import eventually


@pytest.fixture(scope="module")
def model():
    with ModelServer(json.dumps({"summary": "It ignores the input.", "issues": []})) as server:
        yield server


@pytest.fixture(scope="module")
def site(new_stack, redis, model):
    site = new_stack(redis.socket_url, polling=False, **model.site_settings)  # by a socket, as in compose.yaml
    site.serve()
    site.student = site.token()
    site.start_workers("judge", "ai")
    eventually(lambda: redis.subscriptions() == 2)
    return site


def test_a_submission_is_judged_and_its_events_cross_processes(site):
    submission = site.submit(f"import time\ntime.sleep(0.15)\n{SUM}")
    *states, end = site.events(site.student, f"submissions/{submission}/events/")
    assert end == ("end", {})
    assert any(state["status"] == "running" and state["tests"] for _, state in states)
    assert states[-1][1]["verdict"] == "AC"


def test_the_ai_worker_explains_a_verdict_in_the_same_stream(site, model):
    submission = site.submit("print(0)", explain=True)
    last = dict(site.events(site.student, f"submissions/{submission}/events/"))
    assert last["submission"]["verdict"] == "WA"
    assert (last["explanation"]["written_by"], last["explanation"]["summary"]) == ("model", "It ignores the input.")


def test_the_ai_worker_has_its_programs_judged_by_the_judge_worker(site, model):
    script = model.script
    model.play(program("print(0)"), program(SUM))
    solve = site.call(site.student, "solves/?wait=true", {"problem": "a-plus-b", "language": "python", "level": "full"})
    model.play(*script)
    assert [attempt["verdict"] for attempt in solve["attempts"]] == ["WA", "AC"]


NOT_TEXT = "import os\nfor stream in (1, 2): os.write(stream, b'a\\0b\\xff\\xed\\xa0\\x80c')\n"


def test_output_that_is_not_text_is_saved(site):
    run = site.call(site.student, "runs/?wait=true", {"language": "python", "source": NOT_TEXT})
    submission = site.result(site.submit(NOT_TEXT))
    assert (run["verdict"], submission["verdict"]) == ("AC", "WA")
    for text in (run["stdout"], run["stderr"], submission["tests"][0]["output"], submission["tests"][0]["stderr"]):
        assert [letter for letter in text if letter.isascii()] == ["a", "b", "c"]


@pytest.mark.parametrize(
    ("language", "source", "verdict"),
    [
        ("python", "raise ValueError('a\\0b\\ud800')", "RE"),
        ("c", '_Static_assert(0, "a\\0b\\xff");\n#pragma GCC error "a\\xff"', "CE"),
    ],
)
def test_an_error_message_that_is_not_text_is_saved(site, language, source, verdict):
    assert site.result(site.submit(source, language=language))["verdict"] == verdict


def test_messages_flow_again_after_redis_has_restarted(site, redis):
    site.call(site.student, "runs/?wait=true", {"language": "python", "source": "pass"})
    subscriptions = redis.subscriptions()
    redis.stop()
    redis.start()
    eventually(lambda: redis.subscriptions() == subscriptions)
    submission = site.submit(f"import time\ntime.sleep(0.05)\n{SUM}")
    assert dict(site.events(site.student, f"submissions/{submission}/events/"))["submission"]["verdict"] == "AC"
