"""Find the topics that a question describes without naming them, by what purposes.toml says each is for."""

import math
import tomllib
from collections import Counter, defaultdict
from functools import cache
from pathlib import Path

from aiassist.knowledge.words import IS_HAN, terms_of

MOST_TOPICS = 4
SURE_SCORE = 18.0  # about four rare words in common
SHARPNESS = 3  # how fast a topic fades as it falls behind the best
LENGTH_B = 0.3

PURPOSES: dict[str, dict[str, str]] = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def topics_described(weights: dict[str, float]) -> dict[str, float]:
    """From a question's terms to how sure each topic is, from 0 to 1."""
    scores = defaultdict[str, float](float)
    for term, weight in weights.items():
        for topic, worth in _worths("zh" if IS_HAN(term[-1]) else "en").get(term, ()):
            scores[topic] += weight * worth
    best = sorted(scores.items(), key=lambda it: -it[1])[:MOST_TOPICS]
    return {topic: min(1, score / SURE_SCORE) * (score / best[0][1]) ** SHARPNESS for topic, score in best}


@cache
def _worths(language: str) -> dict[str, list[tuple[str, float]]]:
    """By term. It is BM25, where a term counts once."""
    terms = {topic: set(terms_of(purpose[language])) for topic, purpose in PURPOSES.items()}
    holders = Counter(term for it in terms.values() for term in it)
    usual_length, worths = holders.total() / len(terms), defaultdict(list)
    for topic, own in terms.items():
        damping = 1 - LENGTH_B + LENGTH_B * len(own) / usual_length
        for term in own:
            worths[term].append((topic, math.log(len(terms) / (holders[term] + 0.5)) / damping))
    return worths
