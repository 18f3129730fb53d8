"""The checks on a model's prose, where it is Chinese."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from aiassist.llm.errors import BadReply
from aiassist.llm.replies import Reply, refuse_circling
from aiassist.no_code import without_code, without_code_so_far
from aiassist.solving import hint_so_far, read_hint

PROSE = [
    "程序在第2行把两个数相减了，而题目要求的是它们的和。",
    "结果可能超出int（32位整数）的范围，应该使用long long类型；中间结果也一样。",
    "用 `sys.stdin.readline` 代替 `input()`，读入会快得多。",
    "设dp[i]表示以第i个元素结尾的最长长度；答案是其中的最大值。",
    "当n = 1时，答案是1；当n = 2时，答案是2。",
    "思路如下：\n\n1. 先排序；\n2. 令 l = 0；\n3. 对每个点调用 dfs(u)；\n4. 输出最大值。",
    "时间复杂度为O(n log n)，空间复杂度为 $O(n)$。",
    "想一想：for循环结束时，i的值是多少？ `total` 又是多少？",
]
CODE = [
    "把最后一行改成print(a+b)即可。",
    "先写for i in range(n):再累加。",
    "用cin>>a>>b读入。",
    "然后执行total+=x就行。",
    "声明int ans=0;作为答案。",
    "写成if(a>b)return a;就对了。",
    "最后写print（a＋b）即可。",
    "定义def solve(n):来处理。",
    "\nans = a + b #求和\n",
    "\nans = a + b；// 求和\n",
]


@pytest.mark.parametrize("text", PROSE)
def test_prose_stays_whole(text):
    assert without_code(text) == text
    refuse_circling(text)


@pytest.mark.parametrize("code", CODE)
def test_code_goes_though_no_space_sets_it_off(code):
    assert without_code(f"注意运算符。{code}再试一次样例。").replace("\n", "") == "注意运算符。再试一次样例。"


def test_a_line_of_the_fix_goes_though_it_touches_the_words_around_it():
    assert without_code("循环少了一次。条件改成i<=n即可。", "i < n", ["i <= n"]) == "循环少了一次。"


def test_one_phrase_over_and_over_is_refused():
    with pytest.raises(BadReply, match="circles"):
        refuse_circling("程序的输出是错误的因为" * 12)


@pytest.mark.parametrize(
    ("reply", "hint"),
    [
        ("先看样例。为什么是 3？`a` 呢！再看范围。", "先看样例。为什么是 3？`a` 呢！"),
        ("1、先读入两个数。\n2、把它们相加。", "先读入两个数。"),
        ("第一步：先读入两个数。\n第二步：把它们相加。", "第一步：先读入两个数。"),
    ],
)
def test_a_hint_is_three_sentences_of_the_first_step(reply, hint):
    assert read_hint(Reply(reply)) == hint


def test_a_sentence_is_shown_once_the_next_has_begun():
    assert hint_so_far("先看样例。再想") == "先看样例。"


@given(st.lists(st.sampled_from([*PROSE, *CODE, "\n", " ", "```"]), max_size=5).map("".join), st.data())
def test_what_a_stream_has_shown_is_never_taken_back(text, data):
    start = text[: data.draw(st.integers(0, len(text)))]
    assert without_code(text).startswith(without_code_so_far(start))
    if without_code(text):
        assert read_hint(Reply(text)).startswith(hint_so_far(start))
