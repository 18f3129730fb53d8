"""What an explanation looks up in the library: the fault that was found, and the approach where that may be told."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from django.utils.translation import gettext_noop

from judge.engine.verdicts import Verdict
from problems.topics import TOPICS, with_descendants

# A note that keeps to these tells how to program, and not how to solve any one problem.
NEUTRAL_TOPICS = with_descendants("basics") | with_descendants("programming craft")
# A note on one of these makes no program faster or smaller, and is of no use where the problem is about more.
ELEMENTARY_TOPICS = NEUTRAL_TOPICS | {"mathematics", "arithmetic", "digits", "strings", "characters"}
MOST_APPROACHES = 2


@dataclass(frozen=True)
class Question:
    words: str  # English and Chinese ones
    topics: tuple[str, ...]  # a document is relevant only if it has one of these
    why: str  # for the student, translated when it is read; {topic} is the first of `topics`
    must_say: str = ""  # a pattern that the passage has to hold, where its topic is not enough
    tells_approach: bool = False
    settles: bool = False  # the fault is a slip that no note on the approach would mend

    def words_in(self, language: str) -> str:
        return " ".join(word for word in self.words.split() if word.isascii() == (language == "en"))


def _slip(words: str, topics: tuple[str, ...], why: str, must_say: str = "") -> Question:
    return Question(words, topics, why, must_say, settles=True)


_IO = ("input and output",)
_OVERFLOW = _slip(
    "integer overflow 32 64 bits 溢出 避免", ("integer overflow",), gettext_noop("On numbers that outgrow their type.")
)
_ENDLESS = _slip(
    "while loop condition never ends for ever 死循环",
    ("loops", "debugging"),
    gettext_noop("On loops that never end."),
    "never|infinite|endless|for ?ever|死循环",
)

# By the wording of the rules and the experiments, which is stored in English. Tests hold the two together.
BY_FINDING: dict[tuple[str, ...], Question] = {
    (r"overflows \d+ bits", "left the range of its type", "does not fit its type", "digits of a very large"): _OVERFLOW,
    ("The number is (close|in scientific)", "fraction is lost", "printed as a real number", "large for floating"): (
        _slip(
            "floating point precision rounding division 精度 误差",
            ("floating point",),
            gettext_noop("On real numbers and rounding."),
        )
    ),
    ("turned (text|a whole line) into", "names that receive them", "more input than there is", "read a number, but"): (
        _slip("read input line split numbers 读入", _IO, gettext_noop("On reading the input."))
    ),
    ("are right, but (?!their order)", "The answer is there", "Only the letter case", "not in the right format"): (
        _slip(
            "print output format prompt exactly 输出 格式 提示",
            _IO,
            gettext_noop("On printing just what is asked for."),
        )
    ),
    ("It used a position", "wrote outside an array"): (
        _slip(
            "index position past the end IndexError out of range 下标 越界",
            ("arrays",),
            gettext_noop("On the ends of an array."),
            "index|indices|position|下标|越界",
        )
    ),
    ("recursion (that )?went too deep",): (
        Question(
            "recursion too deep depth limit 递归 太深", ("recursion",), gettext_noop("On recursion that goes too deep.")
        )
    ),
    ("goes wrong at its boundary", "A bound or an index", "special case is not", "divided by zero", "from an empty"): (
        _slip("edge cases boundary zero empty equal 边界", ("edge cases",), gettext_noop("On the cases at the edge."))
    ),
    ("waits for a reply",): Question(
        "interactive flush output 交互 刷新", ("interactive problems",), gettext_noop("On talking to the judge.")
    ),
    ("does not finish even on a", "Even on a small generated input"): _ENDLESS,
}

# The guard's remarks matter only once the program is too slow.
BY_REMARK: dict[tuple[str, ...], Question] = {
    (r"`(cin|endl|Scanner|input\(\))` (in a loop )?is slow", "it has no buffer"): (
        Question("fast input output buffer 缓冲", ("fast input",), gettext_noop("On reading and printing quickly."))
    ),
    (r"`pop\(0\)` is slow",): (
        Question(
            "pop front list deque 队首",
            ("standard library", "queues"),
            gettext_noop("On taking from the front."),
            "deque",
        )
    ),
}

# Where nothing more exact was found.
BY_VERDICT = {
    Verdict.WA: Question(
        "wrong answer edge cases hidden test 边界", ("edge cases",), gettext_noop("On finding the case that fails.")
    ),
    Verdict.TLE: Question(
        "time limit count steps complexity 估算 步数",
        ("time complexity",),
        gettext_noop("On how many steps fit in time."),
    ),
    Verdict.MLE: Question(
        "memory limit bytes array size 内存 限制 字节", ("memory use",), gettext_noop("On how much fits in memory.")
    ),
    Verdict.RE: _slip(
        "runtime error crash traceback 崩溃",
        ("debugging",),
        gettext_noop("On tracking down a crash."),
        "crash|runtime|崩溃|运行",
    ),
    Verdict.CE: _slip(
        "compile error compiler message 编译错误 报错",
        ("debugging",),
        gettext_noop("On reading a compiler's errors."),
        "compil\\w+ error|编译错误",
    ),
    Verdict.OLE: _ENDLESS,
}


def about_fault(verdict: Verdict, findings: Sequence[str]) -> list[Question]:
    """These depend on nothing of the problem, so they cannot tell anything of it."""
    if verdict not in BY_VERDICT:
        return []
    if verdict == Verdict.CE:
        return [BY_VERDICT[verdict]]
    known = BY_FINDING | (BY_REMARK if verdict == Verdict.TLE else {})
    matching = (known[patterns] for text in findings for patterns in known if re.search("|".join(patterns), text))
    found = list(dict.fromkeys(matching))
    if verdict in (Verdict.TLE, Verdict.MLE) and not any(question.settles for question in found):
        found.append(BY_VERDICT[verdict])
    return found or [BY_VERDICT[verdict]]


def about_approach(verdict: Verdict, own_topics: Sequence[str], weak_topics: Sequence[str]) -> Iterator[Question]:
    """The problem's topics, the student's weak ones first; and a weak topic that one of them builds on."""
    if verdict not in (Verdict.AC, Verdict.WA, Verdict.TLE, Verdict.MLE):
        return
    own = [name for name in own_topics if name in TOPICS]
    own = [name for name in own if name not in ELEMENTARY_TOPICS] or (own if verdict == Verdict.WA else [])
    whys = {
        name: gettext_noop("This problem needs {topic}, one of your weak topics.")
        for name in own
        if name in weak_topics
    }
    if verdict != Verdict.AC:
        whys |= {
            name: gettext_noop("This problem needs {topic}.") for name in own[:MOST_APPROACHES] if name not in whys
        }
        needed = {name for topic in own for name in TOPICS[topic].prerequisites} - ELEMENTARY_TOPICS - {*own}
        whys |= {
            it: gettext_noop("This problem builds on {topic}, one of your weak topics.")
            for it in weak_topics
            if it in needed
        }
    for name, why in whys.items():
        yield Question(f"{name} {TOPICS[name].chinese}", (name,), why, tells_approach=True)
