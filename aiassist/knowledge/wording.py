"""How a question's own words are weighed, and which words of the trade they stand for."""

from collections import defaultdict
from functools import cache
from pathlib import Path

from aiassist.knowledge.words import BIGRAM, IS_HAN, PAIR, terms_of

MAX_TERMS = 200
BIGRAM_WEIGHT = 0.4
PAIR_WEIGHT = 0.5
VAGUE_WEIGHT = 0.4
SYNONYM_WEIGHT = 0.6
# These are how people ask. Many are rare in reference works, where BM25 would take them for telling.
_VAGUE = """one two three each every all any many much more no not if out up down then after before again still only
same other another good fast quick quickly slow efficient efficiently given give find tell say make use keep work
compute calculate answer problem program solution code task lot lots bunch several huge big large small thousand million
billion hundred time times possible exactly between over now right really thing trick method approach idea something
两个 很多 许多 一堆 一群 每个 每次 每种 所有 多少 几个 十万 百万 一百万 千万 一千万 十亿 很大 特别 快速 很快
太慢 超时 高效 方法 做法 思路 题目 问题 程序 答案 给定 给出 求出 算出 找出 找到 判断 计算 处理 不能 没有 出来
起来 自己 直接 只有 越来越 越来 可能 肯定 尽量 尽可能 求 问 找 算 不 一 两 几 每 多 大 小 人 题 先 后 再
才 只 写 和 或"""


def keywords_of(question: str) -> dict[str, float]:
    terms = list(dict.fromkeys(terms_of(question)))
    weights = {it: BIGRAM_WEIGHT if BIGRAM in it else PAIR_WEIGHT if PAIR in it else 1.0 for it in terms}
    return dict(sorted(weights.items(), key=lambda it: -it[1])[:MAX_TERMS])


def reworded(weights: dict[str, float]) -> dict[str, float]:
    if not weights:
        return {}
    vague, synonyms = _vocabulary(any(IS_HAN(term[-1]) for term in weights))
    added = {other: SYNONYM_WEIGHT for term in weights for other in synonyms.get(term, ())}
    return added | {term: weight * (VAGUE_WEIGHT if term in vague else 1) for term, weight in weights.items()}


@cache
def _vocabulary(with_chinese: bool) -> tuple[set[str], dict[str, list[str]]]:
    def terms(words: str) -> list[str]:
        listed = [word for word in words.split() if with_chinese or word.isascii()]
        return [term for word in listed for term in (terms_of(word) if word.isascii() else [word, BIGRAM + word])]

    synonyms = defaultdict[str, list[str]](list)
    for line in Path(__file__).with_name("synonyms.txt").read_text(encoding="utf-8").splitlines()[1:]:
        everyday, _, technical = line.partition(":")
        for term in terms(everyday):
            synonyms[term] += [it for it in terms(technical) if BIGRAM not in it]
    return set(terms(_VAGUE)), synonyms
