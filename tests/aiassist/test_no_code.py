import pytest
from hypothesis import given
from hypothesis import strategies as st

from aiassist.llm.replies import Reply
from aiassist.no_code import without_code
from aiassist.solving import read_hint

PYTHON = "a, b = map(int, input().split())\nprint(a + b)"
CPP = "#include <iostream>\nint main() {\n    long a, b;\n    std::cin >> a >> b;\n    std::cout << a + b;\n}"


@pytest.mark.parametrize("code", [PYTHON, CPP])
@pytest.mark.parametrize(
    "wrap",
    [
        lambda code: f"```python\n{code}\n```",
        lambda code: f"```\n{code}",
        lambda code: f"~~~\n{code}\n~~~",
        lambda code: f"<pre>{code}</pre>",
        lambda code: code,
        lambda code: "\n".join(f"    {line}" for line in code.split("\n")),
        lambda code: "\n".join(f"> {line}" for line in code.split("\n")),
        lambda code: "\n".join(f"{number}. {line}" for number, line in enumerate(code.split("\n"), 1)),
        lambda code: "\n".join(f"- `{line}`" for line in code.split("\n")),
    ],
)
def test_a_program_is_removed_with_its_lead_in_however_it_is_wrapped(code, wrap):
    assert without_code(f"Add the numbers. Here is the program:\n\n{wrap(code)}") == "Add the numbers."


@pytest.mark.parametrize(
    ("text", "prose"),
    [
        ("Add them. Just write print(sum(map(int, input().split()))) and submit.", "Add them."),
        ("Use `total += x` in the loop.", "Use [code removed] in the loop."),
        ("Use <code>print(a + b)</code> at the end.", "Use [code removed] at the end."),
        (PYTHON, ""),
    ],
)
def test_code_within_a_sentence_is_removed(text, prose):
    assert without_code(text) == prose


@pytest.mark.parametrize(
    "prose",
    [
        "Sorting takes O(n log(n)) time, and the scan O(n).",
        "Let $d_i = d_{i-1} + d_{i-2}$; the answer is max(a, b).",
        "`input()` gives text, and `sys.stdin.readline` is faster.",
        "1. Sort the planks.\n2. For each window of k planks, take the difference.\n   - Keep the smallest.",
        "If the sum is 0, return the length.",
        "## Approach\n\nUse a set of the values seen so far.",
        "Think about n = 1 (e.g. a single plank).",
        "先排序，再比较相邻的两个数。",
    ],
)
def test_prose_names_and_formulas_stay(prose):
    assert without_code(prose) == prose


def test_the_students_own_code_may_be_quoted():
    text = "Look at `print(a - b)`, not `print(a + b)`."
    assert without_code(text, "print(a - b)\n") == "Look at `print(a - b)`, not [code removed]."


def test_a_hint_stops_before_the_second_step():
    assert read_hint(Reply("1. Sort the planks.\n2. Slide a window.\n3. Keep the best.")) == "Sort the planks."
    assert read_hint(Reply("One. Two. Three. Four.")) == "One. Two. Three."


@given(st.lists(st.sampled_from(["```", "`", "\n", " ", "Word", ":", "x = 1", "~~~", "<pre>", "- ", "."])))
def test_no_fence_survives(pieces):
    assert "```" not in without_code("".join(pieces))


def test_a_hint_is_whole_if_the_reply_is_cut_off_after_it():
    assert read_hint(Reply("One. Two. Three. Fo", cut_off=True)) == "One. Two. Three."
