"""Tries every earlier day for each day, which is too slow for the last subtask."""

n, k, d = map(int, input().split())
h = list(map(int, input().split()))
for i in range(k, n):
    h.append((h[i - 1] + h[i - k]) % 10**9)
best = []
for j in range(n):
    best.append(1 + max((best[i] for i in range(j) if h[j] - h[i] >= d * (j - i)), default=0))
print(max(best))
