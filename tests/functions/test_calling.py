"""Students' functions, in real sandboxes."""

import random

import pytest

from judge.engine.code import Code
from judge.engine.functions.starters import STARTERS
from problems.packages.rules import Frame
from problems.packages.signature import parse_signature

TWO_SUM = "two_sum(nums: list[int], target: int) -> list[int]"
EVERYTHING = "tuple[list[int], float, bool, str, dict[int, list[str]], list[float | None]]"
VALUE = [[-(2**63), 2**63 - 1, 0], 2, True, 'é"\\\n\0😀/', {"-5": ["a", ""], "7": []}, [None, 1e-7, 1e300, -0.1]]
ANSWERS = {
    "python": "    assert type(x) is tuple and type(x[1]) is float and -5 in x[4]\n    return x",
    "cpp": "return x;",
    "java": "return x;",
    "javascript": "return x;",
}

# Each prints the right answer, returns at once for a target of 0, and fails on its line 6 for a negative one.
NOISY = {
    "python": '''"""Mine."""
from __future__ import annotations
print([0, 1])
class Solution:
    def twoSum(self, nums: List[int], target):
        assert target >= 0
        print("[0, 1]\\n" * 100_000)
        return nums if target else exit(0)
list = open = type = None
if __name__ == "__main__":
    input()
''',
    "cpp": """#include <cassert>
#include <iostream>
#include <vector>
#define int long long
int dup = puts("[0, 1]"); struct Solution { std::vector<signed> twoSum(const std::vector<signed>& nums, int target) {
    assert(target >= 0);
    if (!target) exit(0);
    for (int i = 0; i < 100000; i++) std::cout << "[0, 1]\\n";
    return nums;
} };
signed main() { std::cout << 1; }
""",
    "java": """package mine;
import java.io.*;
public class Solution {
    static { new PrintStream(new FileOutputStream(FileDescriptor.out)).println("[0, 1]"); }
    public List<Integer> twoSum(List<Integer> nums, int target) {
        if (target < 0) nums.get(5);
        if (target == 0) System.exit(0);
        System.out.print("[0, 1]\\n".repeat(100000));
        return nums;
    }
    public static void main(String[] words) {}
}
class LinkedList {}
""",
    "javascript": """"use strict";
const fs = require("fs");
fs.writeSync(1, "[0, 1]");
if (require.main === module) throw new Error();
const twoSum = (nums, target) => {
  if (target < 0) nums.a.b;
  if (!target) process.exit(0);
  console.log("[0, 1]\\n".repeat(100000));
  return nums;
};
""",
}
LINE_6 = {"python": '"/box/main.py", line 6,', "cpp": "main.cpp:6:", "java": "(Solution.java:6)", "javascript": "js:6:"}


@pytest.mark.parametrize("language", ["python", "pypy", "cpp", "java", "javascript"])
def test_a_completed_starter_returns_every_type_unchanged(attempt, language):
    signature = f"same(x: {EVERYTHING}) -> {EVERYTHING}"
    starter, body = STARTERS[language](parse_signature(signature)), ANSWERS.get(language, ANSWERS["python"])
    source = starter.replace("    pass", body).replace("    \n", f"{body}\n")
    message, (outcome,) = attempt(language, source, (VALUE, VALUE), signature=signature)
    assert (message, outcome.verdict, outcome.note, outcome.stderr) == ("", "AC", "", "")


@pytest.mark.parametrize("language", NOISY)
def test_only_what_the_function_returns_is_its_result(attempt, language):
    calls = ([0, 1], 1, [0, 1]), ([5, 1], 1, [0, 1]), ([0, 1], 0, [0, 1]), ([0, 1], -1, [0, 1])
    message, (right, wrong, left, crashed) = attempt(language, NOISY[language], *calls, signature=TWO_SUM)
    assert (message, right.verdict) == ("", "AC")
    assert right.stderr.startswith("[0, 1]")
    assert (wrong.verdict, wrong.note) == ("WA", "The result[0]: expected 0, found 5.")
    assert left.verdict == "RE"
    assert "ended before the function returned" in left.stderr
    assert crashed.verdict == "RE"
    assert LINE_6[language] in crashed.stderr
    assert "assay" not in crashed.stderr.lower()


@pytest.mark.parametrize(
    ("language", "source", "said"),
    [
        ("python", "def other(): pass", "The function is missing. Write it as: def two_sum(nums"),
        ("python", "# two_sum", "The function is missing. Define it"),
        ("python", "def two_sum(a, b): pass\nexit()", "ended before the function returned"),
        ("python", "def two_sum(nums): pass", "were given. The function must be: def two_sum(nums"),
        ("python", "def two_sum(a, b): return {0, 1}", "cannot hold a value of type set"),
        ("python", "import os\ndef two_sum(a, b): os._exit(0)", "ended before the function returned"),
        ("python", "class X:\n __eq__ = lambda *_: True\ndef two_sum(a, b): return X()", "a value of type X"),
        ("python", "class X(list):\n __eq__ = lambda *_: True\ndef two_sum(a, b): return X()", "a length of 1"),
        ("cpp", "int two_sum(int a, int b) { return 0; }", "A parameter has the wrong type. The function must be"),
        ("cpp", "vector<int> two_sum(vector<int> a, int b) { return a; }", "does not fit its parameter's type"),
        ("java", "int[] two_sum(int[] a, int b) { return a; }", "does not fit in an int. The method must be"),
        ("javascript", "const two_sum = (a) => a.map(Number)", "may have lost digits. Use BigInt."),
    ],
)
def test_a_function_that_does_not_suit_is_told_why(attempt, language, source, said):
    message, outcomes = attempt(language, source, ([2**60 + 1], 1, [2**60 + 1]), signature=TWO_SUM)
    assert "AC" not in [outcome.verdict for outcome in outcomes]
    assert said in message + "".join(outcome.note + outcome.stderr for outcome in outcomes)


def test_java_is_given_floats_exactly(attempt):
    chance = random.Random(1)
    numbers = [
        round(chance.uniform(-1, 1) * 10 ** chance.randint(-6, 19), chance.randint(0, 25)) for _ in range(20_000)
    ]
    numbers += [2**53 + 1, 2**53 + 3, 10**18 - 1, 10**30, 5e-324]
    source = "public class Main { static class Solution { double[] same(double[] x) { return x; } } }"
    _, (outcome,) = attempt("java", source, (numbers, numbers), signature="same(x: list[float]) -> list[float]")
    assert (outcome.verdict, outcome.note) == ("AC", "")


def test_a_set_will_do_where_the_order_does_not_matter(attempt):
    source = "def two_sum(nums, target): return set(nums)"
    _, (outcome,) = attempt("python", source, ([1, 2], 0, [2, 1]), signature=TWO_SUM, mode="any_order")
    assert outcome.verdict == "AC"


def test_a_function_can_use_the_teachers_hidden_code(attempt):
    frames = {"python": Frame(before="from __future__ import annotations\ndef flip(x: Unknown): return x[::-1]")}
    source = "def two_sum(nums, target): return flip(nums)"
    _, (outcome,) = attempt("pypy", source, ([1, 2], 0, [2, 1]), signature=TWO_SUM, frames=frames)
    assert outcome.verdict == "AC"


def test_a_checker_is_given_results_and_nothing_else(attempt):
    checker = Code("python", "import json, sys\nsys.exit(42 if json.load(sys.stdin) % 2 else 43)")
    source = "import os\ndef odd(n):\n    return n or os._exit(0)"
    _, outcomes = attempt("python", source, (3, 1), (2, 1), (0, 1), signature="odd(n: int) -> int", checker=checker)
    assert [outcome.verdict for outcome in outcomes] == ["AC", "WA", "WA"]


@pytest.mark.parametrize(
    ("language", "source"),
    [
        ("python", "def flip(s: Sequence[str], seen: Set = None) -> Any: return s[::-1]"),
        ("cpp", "// no #include\nstring flip(string_view s, int i = 0) { return string(s.rbegin() + i, s.rend()); }"),
        ("java", "char[] flip(char[] s) { return new char[] {s[1], s[0]}; }"),
    ],
)
def test_a_function_may_be_written_in_the_less_common_ways(attempt, language, source):
    message, outcomes = attempt(language, source, ("ab", "ba"), signature="flip(s: str) -> str")
    assert (message, [outcome.verdict for outcome in outcomes]) == ("", ["AC"])
