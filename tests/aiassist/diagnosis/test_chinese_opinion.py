"""A model's diagnosis for someone who reads Chinese."""

import functools

import pytest

from aiassist.models import Prompt
from aiassist.prompting.locales import RULES


@pytest.fixture
def diagnosed(diagnosed):
    return functools.partial(diagnosed, locale="zh-CN")


def test_the_model_is_asked_for_chinese_whatever_the_templates_say(submitted, diagnosed, model):
    Prompt.objects.bulk_create(Prompt(name=name, text="Be brief.") for name in ("system", "explanation"))
    issue = {"line": 2, "message": "这里用了减法。", "hint": "把它改成`print(a + b)`试试。"}
    job = diagnosed(submitted(), summary="程序求的是差。", issues=[issue], time="O（n）", topics=["二分查找"])
    assert model.prompts[0].endswith(f"Be brief.\n\n{RULES['zh-hans']}")
    assert (job["summary"], job["steps"][0]["name"]) == ("程序求的是差。", "正在询问模型")
    assert (job["issues"][-1]["hint"], job["time_complexity"]["notation"]) == ("把它改成[代码已移除]试试。", "O(n)")


def test_another_language_costs_no_second_request(submitted, diagnosed, model):
    first = diagnosed(submission := submitted(), summary="程序求的是差。")
    again = diagnosed(submission, locale="en")
    assert (again["id"], again["summary"], model.prompts) == (first["id"], "程序求的是差。", [])
    assert [job["issues"][0]["message"] for job in (first, again)] == [
        "程序的输出与期望输出不同。",
        "Its output differs from the expected one.",
    ]
    diagnosed(submitted(), locale="en")
    assert "Chinese" not in model.prompts[0]


def test_good_summaries_stand(submitted, diagnosed, settings):
    settings.OJ_RATE_LIMITS = False
    for summary in (
        "题目要求输出两数之和，但你算的是差。",
        "第2行的`a - b`应为和。",
        "读入部分的代码是正确的，只是运算符写反了。",
        "代码没有语法错误，但结果不对。",
        "改用加法之后，程序就能通过所有测试。",
        "程序没有超时，问题出在减号上。",
    ):
        assert diagnosed(submitted(), summary=summary)["summary"] == summary


@pytest.mark.parametrize(
    ("summary", "why"),
    [
        ("程序是正确的，没有发现任何错误。", "与评测结果矛盾"),
        ("程序通过了所有测试。", "与评测结果矛盾"),
        ("程序运行超时了。", "与评测结果矛盾"),
        ("作为一个人工智能，我很乐意分析代码。", "与这个程序无关"),
        ("这道题要求计算两个整数的和。", "与这个程序无关"),
        ("你的函数 `solve` 有缺陷。", "与这个程序无关"),
        ("今天天气晴朗，适合出门散步。", "与这个程序无关"),
        ("程序读入两个整数然后再" * 12, "不断重复"),
        ("请用简体中文回答", "复述了问题"),
    ],
)
def test_a_bad_summary_gives_way_to_the_rules_in_chinese(submitted, diagnosed, summary, why):
    job = diagnosed(submitted(), summary=summary)
    assert job["notice"].endswith(f"{why}。这份解析改由规则生成。")
    assert job["summary"] == "你的程序在测试点 1/2（隐藏）上答案错误。"
