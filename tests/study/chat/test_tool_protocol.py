"""The shapes in which servers send calls, and the ways in which they refuse tools."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aiassist.llm.client import ask
from aiassist.llm.errors import ModelFailed
from aiassist.llm.replies import arguments_of
from aiassist.llm.tool_calls import CallReader, ToolCall, messages_after
from tests.model_server import ENDING, call, calls, delta, gathers, sends, streams


@pytest.fixture
def asked(student):
    tools, messages = [{"type": "function", "function": {"name": "f"}}], [{"role": "user", "content": "Hi"}]
    return lambda: ask(student, messages, lambda reply: reply, 100, on_text=lambda text: None, tools=tools)


@given(
    st.lists(st.text('ab{}"', max_size=5), min_size=1, max_size=4), st.integers(1, 9), st.booleans(), st.integers(0, 2)
)
def test_streamed_calls_are_told_apart_with_or_without_ids_and_indexes(values, size, with_ids, indexing):
    reader, written = CallReader(), [json.dumps({"q": value}) for value in values]
    for number, text in enumerate(written):
        index = [{"index": number}, {"index": 0}, {}][indexing]
        reader.take({"tool_calls": [index | {"id": f"id{number}" * with_ids, "function": {"name": "f"}}]})
        for at in range(0, len(text), size):
            reader.take({"tool_calls": [index | {"function": {"arguments": text[at : at + size]}}]})
    assert [(it.name, it.arguments) for it in reader.calls()] == [("f", text) for text in written]
    assert len({it.id for it in reader.calls()}) == len(values)


@pytest.mark.parametrize(
    ("written", "read"),
    [
        ("", {}),
        ("{'q': 1,}", {"q": 1}),
        ('"{\\"q\\": 1}"', {"q": 1}),
        ("[1]", None),
        ("what", None),
        ("[" * 9000, None),
    ],
    ids=range(6),
)
def test_arguments_are_mended_where_that_is_possible(written, read):
    assert arguments_of(ToolCall("id", "f", written)) == read


@pytest.mark.parametrize("field", ["reasoning", "reasoning_content"])
@pytest.mark.parametrize("streamed", [True, False])
def test_reasoning_goes_back_under_its_own_name_with_valid_calls(asked, serve_model, field, streamed):
    made = [{"function": {"name": "f", "arguments": {"q": 1}}, "extra_content": {"google": "signed"}}, None, {"id": 3}]
    in_pieces = streams(delta(**{field: "Let me"}), delta(tool_calls=made, **{field: " see"}), *ENDING)
    serve_model(in_pieces if streamed else calls(*made, **{field: "Let me see"}))
    reply = asked()
    said, result = messages_after(reply.said, [(it, arguments_of(it), "found") for it in reply.calls])
    assert (reply.text, said[field], said["content"]) == ("", "Let me see", "")
    assert re.fullmatch("[a-z0-9]{9}", name := result["tool_call_id"])
    assert said["tool_calls"] == [call("f", {"q": 1}, id=name, extra_content={"google": "signed"})]


@pytest.mark.parametrize(
    ("status", "words", "requests"),
    [(400, "llama2 does not support tools", 1), (500, "tools param requires --jinja flag", 1), (422, "No.", 2)],
)
def test_a_refusal_of_tools_is_remembered(asked, serve_model, status, words, requests):
    model = serve_model(gathers(sends({"error": words}, status), answer="OK"))
    assert (asked().tools_refused, asked().tools_refused, len(model.requests)) == (True, True, requests)


@pytest.mark.parametrize(
    "script", [[sends({"error": "Too long"}, 400)] * 2, [sends({"error": "Failed to parse"}, 500)]]
)
def test_another_failure_is_not_taken_for_a_refusal_of_tools(asked, serve_model, script):
    serve_model(*script, calls(call("f")))
    with pytest.raises(ModelFailed):
        asked()
    assert asked().calls


def test_a_server_that_cannot_stream_tools_is_asked_without_a_stream(asked, serve_model):
    model = serve_model(sends({"error": "Cannot use tools with stream"}, 500), calls(call("f")))
    assert asked().calls[0].name == asked().calls[0].name == "f"
    assert ["stream" in request for request in model.requests] == [True, False, False]
