"""Enters a street whenever the parade is not in it yet."""

from heapq import heappop, heappush

n, m = map(int, input().split())
edges = [[] for _ in range(n + 1)]
for _ in range(m):
    u, v, *rest = map(int, input().split())
    edges[u].append((v, *rest))
    edges[v].append((u, *rest))
best, heap = {}, [(0, 1)]
while heap:
    now, u = heappop(heap)
    if u not in best:
        best[u] = now
        for v, t, a, b in edges[u]:
            heappush(heap, ((b if a <= now < b else now) + t, v))
print(best.get(n, -1))
