"""Tries every plan."""

from itertools import pairwise, product

n, fee = map(int, input().split())
earns = [list(map(int, input().split())) for _ in range(2)]
best = 0
for plan in product([0, 1], repeat=n):
    tows = sum(a != b for a, b in pairwise([0, *plan]))
    best = max(best, sum(earns[place][day] for day, place in enumerate(plan)) - tows * fee)
print(best)
