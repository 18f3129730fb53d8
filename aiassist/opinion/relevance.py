"""Tell an answer about the program from what a small model writes instead: the question again, or something else."""

import re

from aiassist.case import Case
from aiassist.llm.client import Messages
from aiassist.wording import CHINESE

PHRASE_WORDS = 4
ECHO_SHARE = 0.8
STEM_CHARS = 5

_WORD = re.compile(rf"[{CHINESE}]|[^\W_{CHINESE}]+")
_CHINESE_PAIR = re.compile(f"(?=([{CHINESE}]{{2}}))")
_OF_PROGRAMS = re.compile(
    r"""\b(?:program|code|solution|input|output|print|read|line|loop|iterat|recurs|variable|function|method|return|test
    |index|indices|array|list|string|integer|number|value|result|answer|condition|compar|operator|subtract|add|sum
    |multipl|divi|overflow|sort|algorithm|complex|slow|fast|efficien|memory|crash|compil|syntax|error|bug|wrong
    |correct|incorrect|exception|edge|bound|logic)
    |程序|代码|解法|做法|写法|思路|算法|实现|输[入出]|打印|读[入取]|[\d这该一]\ ?行|循环|遍历|迭代|递归|变量
    |函数|方法|返回|测试|样例|下标|索引
    |数[组字值据]|列表|字符|整数|小数|负数|类型|结果|答案|条件|比较|判断|运算|计算|[加减乘除][法号]|相[加减乘除]
    |求和|取[模余]|溢出|越界|排序|复杂度|超时|效率|[慢错]|内存|崩溃|编译|语法|正确|异常|边界|逻辑|初始|精度|格式""",
    re.VERBOSE | re.IGNORECASE | re.ASCII,
)
_COMMON = """about after also because been before between both could does each every first from given have here into
just like many more most much must only other over same should some such than that their them then there these they this
those very want well were what when where which while will with would your
一个 一些 这个 这些 那个 我们 你们 他们 可以 需要 如果 因为 所以 但是 然后 以及 其中 所有 每个 没有 不是 就是 非常"""
_OF_THE_REQUEST = re.compile(
    r"\bJSON\b|\blanguage model\b|\bas an AI\b|\bprogramming tutor\b|\bonline judge\b"
    r"|语言模型|作为(?:一[个名])? ?(?:AI|人工智能)|编程导师",
    re.IGNORECASE | re.ASCII,
)
_NAMED = re.compile(
    r"(?:\b(?:[Tt]he|[Yy]our) (?:function|variable|method|class) |(?:你的|中的)(?:函数|变量|方法|类) ?)[`'\"](\w+)"
)
_OF_THE_TASK = re.compile(
    r"(?:The|This) (?:problem|task|question|goal) (?:is to|is about|asks|requires|involves)\b"
    r"|(?:(?:这[道个]?|[本该])(?:题目?|问题|任务)|题目)(?:要求|是要|是关于)"
)
_OF_THE_WORK = re.compile(
    r"\b(?:but|however|instead|your?|student's|(?:the|this) (?:program|code|solution))\b"
    r"|[但而却你应]|不是|学生|程序|代码|解法|这里|当前|实际|注意|检查|考虑",
    re.IGNORECASE,
)


class Relevance:
    def __init__(self, case: Case, messages: Messages) -> None:
        self._asked = " ".join(_words(" ".join(message["content"] for message in messages))).join("  ")
        self._source, self._subject = case.source, f"{case.problem.statement}\n{case.source}"

    def is_echo(self, text: str) -> bool:
        """Whether nearly all of its phrases stand in the prompt, whatever the case and the punctuation."""
        words = _words(text)
        starts = range(max(1, len(words) - PHRASE_WORDS + 1))
        phrases = [" ".join(words[start : start + PHRASE_WORDS]) for start in starts]
        return sum(f" {phrase} " in self._asked for phrase in phrases) >= len(phrases) * ECHO_SHARE

    def is_astray(self, text: str) -> bool:
        """Whether it is about the request, about the task alone, or about a part that the program does not have."""
        if any(found.lower() not in self._subject.lower() for found in _OF_THE_REQUEST.findall(text)):
            return True
        if _OF_THE_TASK.match(text) and not _OF_THE_WORK.search(text):
            return True
        return any(name not in self._source for name in _NAMED.findall(text))

    def has_a_bearing(self, text: str) -> bool:
        """Whether it has a word of programming, of the statement or of the source. Other scripts cannot be told."""
        if sum(not letter.isascii() for letter in re.sub(f"[{CHINESE}]", "", text) if letter.isalpha()) > len(text) / 4:
            return True
        return bool(_OF_PROGRAMS.search(text) or _stems(text) & _stems(self._subject) - _stems(_COMMON))


def _words(text: str) -> list[str]:
    return _WORD.findall(text.casefold())


def _stems(text: str) -> set[str]:
    return {word[:STEM_CHARS] for word in _words(text) if len(word) > 3} | set(_CHINESE_PAIR.findall(text))
