import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import problems
from aiassist.extraction import extract_program, same_program
from aiassist.llm.errors import BadReply
from aiassist.llm.replies import Reply
from aiassist.no_code import without_code
from aiassist.prompting import quote

CODE = "a, b = map(int, input().split())\n\n# Add the two numbers\nprint(a + b)\n"
SUFFIXES = {".py": "python", ".cpp": "cpp", ".java": "java"}
SOLUTIONS = [
    path for path in Path(problems.__file__).parent.glob("starter/*/submissions/*/*") if path.suffix in SUFFIXES
]


@pytest.mark.parametrize(
    "reply",
    [
        CODE,
        f"```python\n{CODE}```",
        f"```Python3\n{CODE}```\nDone.",
        f"```\n{CODE.rstrip()}```",
        f"Sure: ```python\n{CODE}```",
        f"```python\n{CODE}",
        f"```python\n{CODE}\nThis program adds the numbers.",
        f"{CODE}```\nThat is all.",
        f"Here is the program:\n\n{CODE}\nThis program reads two numbers.\nIt prints their sum.",
        f"{CODE}\nExplanation:\n- reads a line",
        f"```python\n{CODE}```\nFor example:\n```\n1 2\n```\nRun it:\n```python\nprint(add(1, 2))\n```",
        f"Yours:\n```python\nprint(input())\n```\nCorrected:\n```python\n{CODE}```",
        f"```python\n{CODE}```\nIn C:\n```c\nint main() {{ scanf(); printf(); }}\n```",
        "1. Write:\n   ```python\n" + "".join(f"   {line}\n" for line in CODE.splitlines()) + "   ```",
    ],
)
def test_the_program_is_found_however_it_is_presented(reply):
    assert extract_program(Reply(reply), "python") == CODE


@pytest.mark.parametrize("path", SOLUTIONS, ids=lambda path: f"{path.parts[-4]}/{path.name}")
def test_a_real_program_with_no_fence_is_taken_whole_and_is_filtered_whole(path):
    # A docstring before the code is no part of the program, and a comment's sentence may stay as prose.
    source, language = re.sub(r'\A""".*"""\n+', "", path.read_text()), SUFFIXES[path.suffix]
    reply = f"Here is my solution.\n\n{source}\nThis runs in linear time."
    assert same_program(extract_program(Reply(reply), language), source, language)
    comments = "\n".join(re.findall(r"(?:# |// |\"\"\").*", source))
    kept = [line.strip() for line in without_code(reply).splitlines() if line.strip() not in comments]
    assert " ".join(kept) == "Here is my solution. This runs in linear time."


@pytest.mark.parametrize("reply", ["I cannot help with that.", "The output is:\n```\n3\n```", "```python\n```"])
def test_prose_is_no_program(reply):
    with pytest.raises(BadReply, match="no program"):
        extract_program(Reply(reply), "python")


def test_of_a_reply_that_was_cut_off_only_a_closed_block_is_used():
    assert extract_program(Reply(f"```python\n{CODE}```\nThis wor", cut_off=True), "python") == CODE
    with pytest.raises(BadReply, match="cut off"):
        extract_program(Reply(f"```python\n{CODE}", cut_off=True), "python")


def test_comments_and_empty_lines_make_no_new_program_but_indentation_does():
    assert same_program(CODE, "a, b = map(int, input().split())  \nprint(a + b)", "pypy")
    assert not same_program("if a:\n  b()\nc()", "if a:\n  b()\n  c()", "python")
    assert not same_program("#define N 1\nint a;", "#define N 2\nint a;", "c")
    assert not same_program('print("""\n#\n""")', 'print("""\n##\n""")', "python")


@given(st.lists(st.sampled_from(["```", "python", "\n", " ", "x = 1", "The code is:", '"""', "~~~"])), st.booleans())
def test_any_reply_gives_a_program_or_a_refusal(pieces, cut_off):
    try:
        source = extract_program(Reply("".join(pieces), cut_off), "python")
    except BadReply:
        return
    assert source.strip()


@given(st.text("`a\n"), st.integers(10, 50))
def test_quoted_text_is_bounded_and_cannot_close_its_fence(text, limit):
    fence, *body, closing = quote(text, limit).split("\n")
    assert fence == closing
    assert fence not in "\n".join(body)
    assert len("\n".join(body)) <= limit + 20
