"""Fixes a square's time when it first enters the heap."""

from heapq import heappop, heappush

n, m = map(int, input().split())
edges = [[] for _ in range(n + 1)]
for _ in range(m):
    u, v, *rest = map(int, input().split())
    edges[u].append((v, *rest))
    edges[v].append((u, *rest))
best, heap = {1: 0}, [(0, 1)]
while heap:
    now, u = heappop(heap)
    for v, t, a, b in edges[u]:
        if v not in best:
            best[v] = (now if now + t <= a else max(now, b)) + t
            heappush(heap, (best[v], v))
print(best.get(n, -1))
