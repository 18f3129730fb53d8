"""Catch a model that contradicts the judge. This goes by English and Chinese wording, and lets hedges through."""

import re

from aiassist.case import Case
from judge.engine.verdicts import Verdict

_WORK = r"(?:(?:program|code|solution|implementation|submission|answer|output)s?|^it|^this|everything)"
_IS = r"(?:'s| is| are| was| looks?| seems?| appears?)(?: to be)?(?: \w+ly)?"
_WORK_ZH = r"(?:程序|代码|解法|实现|提交|答案|输出)"
_IS_ZH = r"(?:的?逻辑)?(?:看起来|似乎)?是?(?:完全)?"
_PRAISE = re.compile(
    rf"""{_WORK}{_IS} (?:correct|right|fine|good|perfect|accepted)\b|^(?:correct|accepted|looks good)\b
|{_WORK} (?:works|runs|behaves) (?:correctly|fine|well|perfectly|as (?:expected|intended))
|{_WORK} (?:correctly|successfully) \w+|{_WORK} (?:solves|produces|gives|prints) the (?:problem|correct|expected|right)
|\b(?:no|not have any|n't have any) (?:\w+ )?(?:errors?|bugs?|issues?|mistakes?|problems?)\b
|\bnothing (?:is )?wrong|{_WORK_ZH}{_IS_ZH}(?:正确|对的|很好|运行正常)
|(?:没有?|未)(?:发现)?(?:任何|明显的?)?(?:错误|问题| ?bug)""".replace("\n", ""),
    re.IGNORECASE,
)
_FAULT = re.compile(
    r"""\b(?:fail|wrong|incorrect|slow|inefficien|crash|exceed|miss|overflow|error|bug|mistake|ignor|forg[eo]t|limit
    |only\b|except\b|unless\b|instead\b|extra\b|too\b|not\b|never\b|cannot\b)|n't\b
    |[错误慢漏少多不没未但却只仅应]|失败|崩溃|超[时出过限]|溢出|越界|忽略|忘|无法|除[了非]|bug""",
    re.VERBOSE | re.IGNORECASE,
)
_HEDGE = re.compile(
    r"""\b(?:if|would|could|may|might|can|will|should|once|after|unless|until|not|no|never|without|avoid\w*|to\ pass
    |earlier|previous\w*|before|except|but)\b|n't\b
    |[若会将能可应才就需要不没未但]|如果|否则|一旦|避免|以免|防止|无法|之[前后]|[改正复]后|先前|此前|上一?次|除[了非]|以便|确保""",
    re.VERBOSE | re.IGNORECASE,
)
_VERDICTS = {
    Verdict.AC: rf"\bpass(?:es|ed) (?:all|every)(?: of)?(?: the)?(?: \d+)? test|{_WORK}{_IS} accepted",
    Verdict.WA: rf"{_WORK}{_IS} (?:wrong|incorrect)\b|{_WORK} (?:fail(?:s|ed)|\w+s (?:an?|the) (?:wrong|incorrect))",
    Verdict.CE: r"\b(?:fails|failed) to compile|\b(?:has|is|contains) a (?:syntax|compil\w+) error",
    Verdict.TLE: r"\bexceed(?:s|ed) the time limit|\btime limit (?:is |was )?exceeded|\btime[sd] out",
    Verdict.MLE: r"\bexceed(?:s|ed) the memory limit|\bmemory limit (?:is |was )?exceeded",
}
_VERDICTS_ZH = {
    Verdict.AC: r"通过了(?:所有|全部)的?(?: ?\d+ ?个)?测试|(?:所有|全部)测试点?[都均]已?通过",
    Verdict.WA: rf"{_WORK_ZH}是?(?:错误|错的|有误)|{_WORK_ZH}(?:输出|给出)了错误",
    Verdict.CE: r"编译失败|(?:有|存在|出现了?)(?:语法|编译)错误",
    Verdict.TLE: r"(?:程序|代码|运行|导致)超时|超时了|超[出过]了?时间限制",
    Verdict.MLE: r"内存超限|超[出过]了?内存限制",
}


def contradicts_verdict(text: str, case: Case) -> bool:
    """Whether it states a result that the judge did not see."""
    seen = {case.verdict, *(test.verdict for test in case.report.tests if test.verdict != Verdict.AC)}
    if case.verdict != Verdict.AC:
        seen.add(Verdict.WA)  # "it is wrong" fits every failure
    stated = [sentence for sentence in _sentences(text) if not _HEDGE.search(sentence)]
    unseen = [f"{wording}|{_VERDICTS_ZH[verdict]}" for verdict, wording in _VERDICTS.items() if verdict not in seen]
    return any(re.search(wording, sentence, re.IGNORECASE) for wording in unseen for sentence in stated)


def only_praises(text: str, case: Case) -> bool:
    """Whether it calls a failed program correct, and names no fault beside that."""
    rest = [_PRAISE.sub("", sentence) for sentence in _sentences(text)]
    return case.verdict != Verdict.AC and rest != _sentences(text) and not _FAULT.search(" ".join(rest))


def _sentences(text: str) -> list[str]:
    return re.split(r"(?<=[.!?])\s+|(?<=[。！？])", text.replace("’", "'"))
