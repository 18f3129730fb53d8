"""Refuses growth of exactly d a day."""

from bisect import bisect_left

n, k, d = map(int, input().split())
h = list(map(int, input().split()))
for i in range(k, n):
    h.append((h[i - 1] + h[i - k]) % 10**9)
ends = []
for i in range(n):
    place = bisect_left(ends, h[i] - d * i)
    ends[place : place + 1] = [h[i] - d * i]
print(len(ends))
