"""Tries every set of cuts."""

from itertools import product

n, limit = map(int, input().split())
watts = list(map(int, input().split()))
wires = [tuple(map(int, input().split())) for _ in range(n - 1)]
best = float("inf")
for cuts in product([False, True], repeat=n - 1):
    piece, load, price = [0], [watts[0]] + [0] * (n - 1), 0
    for lamp, (parent, cost) in enumerate(wires, start=1):
        piece.append(lamp if cuts[lamp - 1] else piece[parent - 1])
        load[piece[lamp]] += watts[lamp]
        price += cost * cuts[lamp - 1]
    if max(load) <= limit:
        best = min(best, price)
print(best)
