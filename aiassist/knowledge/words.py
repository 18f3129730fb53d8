"""Turn English and Chinese into the terms that are counted."""

import re
import threading
import unicodedata
from functools import lru_cache

import Stemmer

HAN = "\u3400-\u9fff"
RUNS = re.compile(rf"[{HAN}]+|[^\W{HAN}_]+(?:\+\+)?")
IS_HAN = re.compile(f"[{HAN}]").match
ACCENTS = re.compile("[\u0300-\u036f]|(?<=\\w)['\u2019]s\\b")
BIGRAM = "~"  # marks two Chinese characters in a row, whether or not they are a word
PAIR = " "  # joins two English words in a row

_ENGLISH_STOP = """a about also am an and any are as at be been being but by can could did do does doing for from get
got had has have having he her here his how i im in into is it its just know like may me might must my need of on or
our please s she should so some such t than that the their them then there these they this those to told too us ve very
want was way we were what whats when where whether which while who why will with would you your"""
_CHINESE_STOP = """
的 了 是 在 我 你 他 它 吗 呢 吧 啊 么 个 这 那 有 就 都 也 还 又 把 被 给 让 要 想 该 能 会 用 做
很 太 着 得 地 为 以 之 其 而 但 从 到 对 中 里 上 下 来 去 出 些 请 与 及 我们 怎么 怎样 如何 什么
怎么办 为什么 有没有 哪些 哪个 一个 一些 这个 那个 这些 这样 可以 能够 应该 需要 知道 请问 是否 是不是 能不能
办法 时候 现在 然后 但是 如果 因为 所以 或者 以及 还是 还要"""
STOP_WORDS = frozenset(f"{_ENGLISH_STOP} {_CHINESE_STOP}".split())

_stemmer, _stemming = Stemmer.Stemmer("english", 0), threading.Lock()  # it keeps state between calls


def folded(text: str) -> str:
    """Full-width letters, capitals and accents are made plain, so that "Möbius" and "mobius" are one word."""
    return ACCENTS.sub("", unicodedata.normalize("NFKD", text.encode(errors="replace").decode()).casefold())


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    with _stemming:
        return str(_stemmer.stemWord(word))


def terms_of(text: str) -> list[str]:
    terms, previous = [], ""
    for run in RUNS.findall(folded(text)):
        if IS_HAN(run):
            import rjieba  # its dictionary is large, and is loaded with it

            terms += [word for word in rjieba.cut_for_search(run) if word not in STOP_WORDS]
            terms += [BIGRAM + run[at : at + 2] for at in range(len(run) - 1)]
            previous = ""
        elif run not in STOP_WORDS and (len(run) > 1 or run in "cz"):  # other single letters are variables
            terms.append(word := stem(run[:40]))
            if previous:
                terms.append(previous + PAIR + word)
            previous = word
    return terms
