import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given
from hypothesis import strategies as st

from accounts.models import User
from aiassist.llm import budget
from aiassist.llm.client import ask
from aiassist.llm.errors import BadReply, ModelFailed
from aiassist.llm.replies import Reply, read_response
from aiassist.models import DailyShare, DailyUse
from tests.model_server import ModelServer, hangs_up, says, sends, stalls, trickles
from tests.site import MANAGE

pytestmark = pytest.mark.django_db(transaction=True)

KEY = "sk-made-up-for-this-test"
QUESTION = [{"role": "user", "content": "Hello?"}]


def answer(read=Reply.whole, schema=None):
    user, _ = User.objects.get_or_create(username="asker")
    with ThreadPoolExecutor(1) as worker:  # a browser test may have left an event loop in this thread
        return worker.submit(ask, user, QUESTION, read, 100, schema).result()


def test_the_request_is_minimal(serve_model):
    server = serve_model("Hi.", api_key=KEY)
    assert answer() == "Hi."
    assert server.requests == [{"model": "scripted", "messages": QUESTION, "max_tokens": 100}]
    assert server.headers[0]["Authorization"] == f"Bearer {KEY}"


def test_openai_and_proxy_variables_have_no_effect(serve_model, monkeypatch):
    server = serve_model("Hi.")
    with ModelServer("Wrong server.") as other:
        for name in ("OPENAI_API_KEY", "OPENAI_ADMIN_KEY", "OPENAI_ORG_ID", "OPENAI_PROJECT_ID"):
            monkeypatch.setenv(name, "ambient")
        for name in ("OPENAI_BASE_URL", "HTTP_PROXY", "http_proxy", "ALL_PROXY"):
            monkeypatch.setenv(name, other.url)
        for name in ("NO_PROXY", "no_proxy"):
            monkeypatch.delenv(name, raising=False)
        monkeypatch.setenv("OPENAI_CUSTOM_HEADERS", "X-Secret: ambient\nAuthorization: Bearer ambient")
        assert answer() == "Hi."
    assert not other.requests
    assert "ambient" not in str(server.headers)
    assert "Authorization" not in server.headers[0]


def test_a_redirect_is_not_followed(serve_model):
    with ModelServer("Wrong server.") as other:
        serve_model(sends(b"", 307, Location=f"{other.url}/chat/completions"))
        with pytest.raises(ModelFailed, match="error 307"):
            answer()
    assert not other.requests


@pytest.mark.parametrize(
    ("step", "cause"),
    [
        (stalls, "in time"),
        (trickles, "in time"),
        (hangs_up, "could not be reached"),
        (sends({"error": {"message": "slow down"}}, 429), "busy"),
        (sends({"error": {"code": 429, "message": "slow down"}}), "busy"),
        (sends({"error": "no"}), "reported an error"),
        (sends({}, 401), "OJ_LLM_API_KEY"),
        (sends({}, 404), "OJ_LLM_BASE_URL"),
        (sends(b"<html>Bad gateway</html>", 502), "error 502"),
        (sends(b"<html>Sign in</html>"), "other than an answer"),
        (sends(b"[" * 100_000), "other than an answer"),
        (sends({"choices": []}), "other than an answer"),
        (sends(b" " * (2 << 20)), "too large"),
        (sends(b" " * (2 << 20), 500), "too large"),
        (says(None), "empty"),
        (says("Half a sen", "length"), "cut off"),
        (says("", "length", reasoning="Let me think"), "OJ_LLM_MAX_TOKENS"),
        (says("<think>Let me think", "length"), "OJ_LLM_MAX_TOKENS"),
        (says("", "content_filter"), "withheld"),
    ],
)
def test_a_failure_names_its_cause(serve_model, settings, step, cause):
    if step in (stalls, trickles):
        settings.OJ_LLM_TIMEOUT_SECONDS = 0.3
    serve_model(step)
    with pytest.raises(ModelFailed, match=cause):
        answer()


@pytest.mark.parametrize(
    "step",
    [
        says("Hi.", reasoning="secret", reasoning_content="secret"),
        says("<think>secret</think>\n\nHi."),
        says("secret\n</think>\nHi."),
        says([{"type": "thinking", "text": "secret"}, {"type": "text", "text": "Hi."}]),
        says("H\0i\ud800."),
        says("Hi.", finish_reason=None),
    ],
)
def test_only_the_answer_is_kept(serve_model, step):
    serve_model(step)
    assert answer() == "Hi."


def test_a_server_that_rejects_max_tokens_gets_the_other_name_from_then_on(serve_model):
    server = serve_model(sends({"error": {"message": "Use 'max_completion_tokens' instead."}}, 400), "Hi.")
    assert [answer(), answer()] == ["Hi.", "Hi."]
    assert ["max_completion_tokens" in request for request in server.requests] == [False, True, True]
    assert "max_tokens" not in server.requests[-1]


@pytest.mark.parametrize(
    "step", [says("", "length"), says("<think>Hm", "length"), says("H", "length", reasoning_content="Hm")]
)
def test_a_model_that_thinks_gets_more_tokens_from_then_on(serve_model, step):
    server = serve_model(step, "Hi.")
    assert [answer(), answer()] == ["Hi.", "Hi."]
    assert [request["max_tokens"] for request in server.requests] == [100, 4096, 4096]


def read_braces(reply):
    if not reply.text.startswith("{"):
        raise BadReply("No JSON.")
    return reply.text


def test_a_schema_is_sent_only_to_a_model_that_needs_it(serve_model):
    server = serve_model("Prose.", "{}")
    assert [answer(read_braces, {"type": "object"}) for _ in range(2)] == ["{}", "{}"]
    assert ["response_format" in request for request in server.requests] == [False, True, True]


def test_a_rejected_schema_does_not_hide_the_first_failure(serve_model):
    server = serve_model("Prose.", sends({}, 400), "{}")
    with pytest.raises(BadReply, match="No JSON"):
        answer(read_braces, {"type": "object"})
    assert answer(read_braces, {"type": "object"}) == "{}"
    assert "response_format" not in server.requests[-1]


def test_the_fallback_answers_when_the_first_server_fails_and_gets_its_own_key(serve_model):
    serve_model(sends({}, 500), api_key=KEY)
    fallback = serve_model("Hi.")
    assert answer() == "Hi."
    assert KEY not in str(fallback.headers)


def test_the_key_is_in_no_message_log_or_answer(serve_model, caplog):
    caplog.set_level("DEBUG")
    serve_model(sends({"error": {"message": f"Incorrect key: {KEY}"}}, 401), f"Your key is {KEY}.", api_key=KEY)
    with pytest.raises(ModelFailed) as failure:
        answer()
    assert "Incorrect key" in caplog.text
    assert KEY not in f"{failure.value} {failure.value.__cause__} {answer()} {caplog.text}"


def test_the_daily_cap_stops_requests_until_rate_limits_are_off(serve_model, settings):
    server = serve_model("Hi.")
    settings.OJ_RATE_LIMITS, settings.OJ_LLM_DAILY_REQUESTS = True, 1
    answer()
    with pytest.raises(ModelFailed, match="today's requests"):
        answer()
    assert len(server.requests) == 1
    settings.OJ_RATE_LIMITS = False
    assert answer() == "Hi."


def test_a_user_past_their_share_spends_nothing_of_the_sites(settings, student, teacher):
    settings.OJ_RATE_LIMITS, settings.OJ_LLM_USER_DAILY_REQUESTS = True, 1
    budget.spend(student)
    with pytest.raises(ModelFailed, match="your share"):
        budget.spend(student)
    budget.spend(teacher)
    assert DailyUse.objects.get().requests == 2
    settings.OJ_RATE_LIMITS = False
    budget.check(student)
    budget.spend(student)
    assert DailyShare.objects.get(user=student).requests == 2


def test_yesterdays_requests_do_not_count(settings, student):
    settings.OJ_RATE_LIMITS = True
    DailyUse.objects.create(day="2020-01-01", requests=10**6)
    DailyShare.objects.create(day="2020-01-01", user=student, requests=10**6)
    budget.spend(student)
    assert DailyUse.objects.latest("day").requests == 1


KEYS = st.sampled_from(["choices", "message", "content", "error", "code", "finish_reason", "type", "text"])
JSON = st.recursive(
    st.none() | st.integers() | st.text(st.characters()), lambda inner: st.lists(inner) | st.dictionaries(KEYS, inner)
)


@given(JSON | st.builds(lambda content: {"choices": [{"message": {"content": content}}]}, JSON))
def test_any_json_gives_storable_text_or_a_failure(document):
    try:
        text = read_response(200, json.dumps(document).encode()).text
    except ModelFailed:
        return
    assert b"\0" not in text.encode()


def start_site_with(code, **variables):
    command = [*MANAGE, "shell", "--no-imports", "-c", code]
    return subprocess.run(
        command,
        env=os.environ | variables | {"DJANGO_SETTINGS_MODULE": "ojsite.settings"},
        capture_output=True,
        text=True,
    )


def test_a_site_with_no_model_does_not_load_the_client():
    slow = {"openai", "json_repair", "numpy", "openpyxl", "rjieba"}
    done = start_site_with(f"import sys, ojsite.urls; print({slow} & set(sys.modules))")
    assert done.stdout.strip() == "set()", done.stderr


@pytest.mark.parametrize(
    ("variables", "named"),
    [
        ({"OJ_LLM_MODEL": "m"}, "OJ_LLM_BASE_URL"),
        ({"OJ_LLM_FALLBACK_BASE_URL": "http://127.0.0.1:1/v1"}, "OJ_LLM_FALLBACK_MODEL"),
    ],
)
def test_half_a_configuration_is_refused_by_name(variables, named):
    assert named in start_site_with("import ojsite.urls", **variables).stderr.splitlines()[-1]
