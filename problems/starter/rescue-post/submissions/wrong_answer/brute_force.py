"""Asks about every pair, which is too many questions for more than 7 chambers."""

from itertools import combinations

n = int(input())
farthest = dict.fromkeys(range(1, n + 1), 0)
for u, v in combinations(range(1, n + 1), 2):
    print("?", u, v, flush=True)
    length = int(input())
    farthest[u], farthest[v] = max(farthest[u], length), max(farthest[v], length)
print("!", min(farthest, key=farthest.get), flush=True)
