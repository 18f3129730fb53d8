"""Keeps the first entry, and then each one that fits."""

n, k, d = map(int, input().split())
h = list(map(int, input().split()))
for i in range(k, n):
    h.append((h[i - 1] + h[i - k]) % 10**9)
kept = [0]
for i in range(1, n):
    if h[i] - h[kept[-1]] >= d * (i - kept[-1]):
        kept.append(i)
print(len(kept))
