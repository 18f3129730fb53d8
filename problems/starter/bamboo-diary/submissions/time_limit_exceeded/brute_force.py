"""Tries every set of days, the largest first."""

from itertools import combinations

n, k, d = map(int, input().split())
h = list(map(int, input().split()))
for i in range(k, n):
    h.append((h[i - 1] + h[i - k]) % 10**9)
for count in range(n, 0, -1):
    if any(all(h[j] - h[i] >= d * (j - i) for i, j in combinations(days, 2)) for days in combinations(range(n), count)):
        print(count)
        break
