"""Help in Chinese, from the real judge to the API."""

import re

import pytest
from django.utils import translation

from aiassist.guard import rules
from aiassist.models import Inquiry, Solve
from judge.wording import worded_finding
from tests.aiassist.inquiring import ADDS, READ, SUBTRACTS, add_reference
from tests.model_server import program

CHINESE = {"Accept-Language": "zh-CN"}


def english_in(*texts):
    """Apart from names, and from what a compiler or the program itself said."""
    return re.findall(r"[A-Za-z]+ [a-z]+", re.sub(r"`.*?`|(?:编译器的信息|结束时的错误)：.*", "", "\n".join(texts)))


def texts_of(job):
    issues = (issue[name] for issue in job["issues"] for name in ("message", "hint", "proof"))
    return [job["summary"], job["evidence_notice"], *issues, *(it["note"] for it in job["experiments"])]


@pytest.fixture
def explained(api_as, student):
    def ask(submission, user=student, headers=CHINESE):
        return api_as(user).post(f"/api/v1/submissions/{submission.pk}/explanation/", headers=headers).json()

    return ask


def test_a_program_submitted_in_english_is_explained_in_chinese(judged, explained, settings):
    settings.OJ_EVIDENCE_SECONDS, settings.OJ_RATE_LIMITS = 0, False
    for source, verdict, said in (
        (ADDS, "AC", "通过了全部 2 个测试点"),
        (SUBTRACTS, "WA", "输出的第 1 行是 `-1`，而期望的是 `3`。"),
        (f"{READ}print(a // 0)\n", "RE", "程序除以了零，或对零取余。结束时的错误：ZeroDivisionError"),
        ("raise SystemExit(3)\n", "RE", "程序的退出码不为 0"),
        ("if True\n    pass\n", "CE", "少了冒号"),
        ("while True:\n    pass\n", "TLE", "更可能是卡住了"),
        ("rows = [0] * 10**9\n", "MLE", "内存限制"),
        ("import os\nos.system('ls')\n", "RJ", "`os.system` 会启动其他程序"),
    ):
        submission = judged(source)
        texts = texts_of(explained(submission))
        assert (submission.verdict, english_in(*texts)) == (verdict, [])
        assert said in "".join(texts)


def test_evidence_is_found_once_for_both_languages(judged, explained, finished, problem):
    add_reference(problem)
    submission = judged(SUBTRACTS)
    explained(submission, headers={})
    finished(Inquiry.objects.get().explanation)
    english, chinese = explained(submission, headers={}), explained(submission)
    assert (chinese["id"], Inquiry.objects.count()) == (english["id"], 1)
    assert english["issues"][0]["message"].startswith("An operator is not the one that you need. With a small")
    assert chinese["issues"][0]["message"].startswith("有一个运算符用错了。只需在这一行")
    assert (chinese["issues"][0]["proved"], english_in(*texts_of(chinese))) == (True, [])


def test_the_profile_knows_slips_that_were_explained_in_either_language(judged, explained, api_as, student, settings):
    settings.OJ_EVIDENCE_SECONDS = 0
    for headers in (CHINESE, {}):
        explained(judged("pass\n"), headers=headers)
    profile = api_as(student).get("/api/v1/profile/", headers=CHINESE).json()
    assert profile["text"] == "常犯错误：答案错误（2/2 次提交）；没有任何输出（2/2 个解析过的程序）。"


def test_every_message_of_the_guard_has_its_chinese():
    messages = [it.finding(1, "a{b}").message for it in vars(rules).values() if isinstance(it, rules.Rule)]
    with translation.override("zh-hans"):
        assert english_in(*map(worded_finding, messages)) == []
        assert worded_finding("`x` is {odd}, says another guard.") == "`x` is {odd}, says another guard."


def test_a_scan_answers_in_chinese(api_as, student, languages_on_offer):
    reply = api_as(student).post("/api/v1/scans/", {"language": "python", "source": "open('a')"}, headers=CHINESE)
    assert reply.json()["findings"][0]["message"].startswith("`open` 会使用文件")


def test_a_solve_is_told_in_chinese_and_only_prose_is_asked_for_in_it(
    judge_worker, ai_worker, serve_model, finished, api_as, student, problem
):
    def solve(level):
        asked = {"problem": problem.slug, "language": "python", "level": level}
        reply = api_as(student).post("/api/v1/solves/", asked, headers=CHINESE)
        return finished(Solve.objects.get(pk=reply.json()["id"]))

    server = serve_model("先看样例。写print(a+b)就行。再想想范围。", program(ADDS), "```\nprint(3)\n```")
    assert solve("hint").text == "先看样例。再想想范围。"
    assert solve("full").text == "第 1 次尝试成功：这个程序通过了所有测试点。"
    assert solve("explain").error.startswith("模型只回答了代码")
    assert ["Simplified Chinese" in prompt for prompt in server.prompts] == [True, False, True]
