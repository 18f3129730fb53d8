import pytest
from django.utils import translation

from aiassist.chat.modes import WAYS
from aiassist.knowledge.spotting import topics_in
from tests.model_server import call, calls, gathers

PROSE = "把两个数加起来就可以了。"
ANSWER = f"{PROSE}\n\n```python\nprint(zebra + finch)\n```"


@pytest.fixture(autouse=True)
def in_chinese(chat):
    chat.api.credentials(HTTP_ACCEPT_LANGUAGE="zh-CN")


@pytest.mark.parametrize("mode", ["weak_points", "plan"])
def test_the_stock_question_is_chinese_and_the_model_is_told_to_answer_in_chinese(chat, problem, mode):
    problem.tags.create(topic="loops")
    turn = chat.ask(gathers(answer=PROSE), question="", mode=mode)
    assert not turn["question"].isascii()
    assert turn["stage"] == "已完成"
    assert "Simplified Chinese" in chat.model.prompts[-1]
    assert "Simplified Chinese" not in chat.model.prompts[0]  # it would answer in place of calling tools


def test_the_stock_question_for_a_plan_names_no_topic():
    with translation.override("zh-hans"):
        assert topics_in(WAYS["plan"].stock_question) == {}


def test_what_tools_report_is_chinese_and_outlasts_the_filter(chat, problem, set_homework, ran):
    set_homework()
    chat.attach("sum")
    turn = chat.use(call("judge_code"), call("my_code", {"problem": "none"}), call("my_record"), source="pass")
    assert [it["result"] for it in turn["calls"]] == [
        "样例的评测结果：通过。",
        "没有这道题。",
        "你还没有已评测的提交。",
    ]


@pytest.mark.parametrize(
    ("title", "question"),
    [
        ("小鸟配对", "请问小鸟配对这道题怎么做"),
        ("A+B 之和", "帮我写Ａ＋Ｂ之和的代码"),
        ("Birds 2", "第二题birds 2怎么写"),
    ],
)
def test_a_title_amid_chinese_brings_its_rule(chat, make_problem, title, question):
    make_problem("task", title=title, help_level="hint")
    assert chat.ask(ANSWER, question="两个数怎么相加")["text"] == ANSWER
    assert chat.ask(ANSWER, question=question)["text"] == PROSE


def test_a_pasted_chinese_statement_is_known_however_its_formulas_were_copied(chat, make_problem):
    story = "一艘渡船要把 $n \\le 10^5$ 辆**卡车**运过河，载重超过 $w$ 吨就会沉没。求按排队顺序运完的最少趟数。"
    make_problem("task", statement=story, help_level="none")
    copied = "怎么做：一艘渡船要把n≤105辆卡车运过河,载重超过w吨就会沉没.求按排队顺序运完的最少趟数"
    assert "对话无法就" in chat.start(copied, status=403)["detail"]


@pytest.mark.parametrize(
    "told",
    ["然后调用print(zebra+finch)即可。", "再写for zebra in range(finch):就行。", "最后用cout<<zebra+finch;输出。"],
)
def test_code_amid_chinese_is_removed(chat, set_homework, told):
    set_homework()
    assert chat.ask(gathers(calls(call("my_record")), answer=PROSE + told))["text"] == PROSE
