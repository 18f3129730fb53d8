"""Makes the swaps, one at a time."""


def count_swaps(mine: list[str], yours: list[str]) -> int:
    mine, yours, swaps = list(mine), list(yours), 0
    while True:
        given = next((name for name in mine if mine.count(name) > 1 and name not in yours), None)
        taken = next((name for name in yours if yours.count(name) > 1 and name not in mine), None)
        if given is None or taken is None:
            return swaps
        mine[mine.index(given)] = taken
        yours[yours.index(taken)] = given
        swaps += 1
