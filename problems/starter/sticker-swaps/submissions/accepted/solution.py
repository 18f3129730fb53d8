from collections import Counter


def count_offers(giver, taker):
    owned = set(taker)
    return sum(1 for name, copies in Counter(giver).items() if copies >= 2 and name not in owned)


def count_swaps(mine: list[str], yours: list[str]) -> int:
    return min(count_offers(mine, yours), count_offers(yours, mine))
