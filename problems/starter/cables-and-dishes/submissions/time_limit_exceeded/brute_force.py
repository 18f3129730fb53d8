"""Tries every set of dishes, and joins what is left with the cheapest cables."""

from itertools import combinations, product

n = int(input())
x, y, d = zip(*(map(int, input().split()) for _ in range(n)), strict=True)
cables = sorted((abs(x[i] - x[j]) + abs(y[i] - y[j]), i, j) for i, j in combinations(range(n), 2))
best = float("inf")
for has_dish in product([False, True], repeat=n):
    group = [-1 if has_dish[i] else i for i in range(n)]
    cost = sum(d[i] for i in range(n) if has_dish[i])
    for price, i, j in cables:
        if group[i] != group[j]:
            cost += price
            group = [group[i] if g == group[j] else g for g in group]
    best = min(best, cost)
print(best)
