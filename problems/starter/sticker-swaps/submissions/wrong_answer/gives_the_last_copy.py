"""Also offers stickers of which there is only one copy."""

from collections import Counter


def count_offers(giver, taker):
    owned = set(taker)
    return sum(1 for name in Counter(giver) if name not in owned)


def count_swaps(mine: list[str], yours: list[str]) -> int:
    return min(count_offers(mine, yours), count_offers(yours, mine))
