import contextlib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aiassist.edge_inputs import MOST_INPUTS, read_inputs
from aiassist.llm.errors import BadReply
from aiassist.llm.replies import Reply

WANTED = ["1\n5\n", "2\n0 0\n"]


@pytest.mark.parametrize(
    "text",
    [
        "```\n1\n5\n```\nAnd one with a zero result:\n```text\n2\n0 0\n```",
        "1. Smallest:\n   ```\n   1\n   5\n   ```\n2. Equal:\n   ```\n   2\n   0 0\n   ```",
        "**Input:**\n```\n1\n5\n```\n**Expected output:**\n```\n9\n```\n```\n2\n0 0\n```\nOutput:\n```\n9\n```",
        "```\nInput:\n1\n5\nOutput:\n9\n\nInput 2:\n2\n0 0\nOutput: 9\n```",
        "```\n1\n5\nExpected output: 9\n```\n```python\nprint(1)\n```\n```\n2\n0 0\n```\n```\n1\n5\n```",
        "Input:\n1\n5\n\nThis is the smallest.\n\nSample input 2:\n2\n0 0\nAnswer: 9",
        '["1\\n5", "2\\n0 0\\n"]',
        '```json\n{"cases": [{"input": "1\\n5", "output": "9"}, {"input": "2\\n0 0"}, 7]}\n```',
    ],
)
def test_inputs_are_found_however_they_are_listed_and_stated_outputs_are_dropped(text):
    assert read_inputs(Reply(text)) == WANTED


def test_an_input_that_was_cut_off_is_dropped():
    assert read_inputs(Reply("```\n1\n5\n```\n```\n2\n0", cut_off=True)) == WANTED[:1]


def test_a_list_of_strings_is_one_argument_of_a_function():
    assert read_inputs(Reply('```json\n["a", "b"]\n```'), json_lines=True) == ['["a", "b"]\n']


@given(st.lists(st.sampled_from(["```", "\n", "Input:", "Output:", "1", " ", '["', '"]', "\\ud800", "\\u0000", "> "])))
def test_any_reply_gives_storable_inputs_or_is_refused(pieces):
    with contextlib.suppress(BadReply):
        found = read_inputs(Reply("".join(pieces)))
        assert 0 < len(found) <= MOST_INPUTS
        assert all(text.strip() and b"\0" not in text.encode() for text in found)
