"""Counts an island once for each way to it."""

n, m = map(int, input().split())
to = [[] for _ in range(n + 1)]
for _ in range(m):
    u, v = map(int, input().split())
    to[u].append(v)
    to[v].append(u)
print(sum(b != 1 and b not in to[1] for a in to[1] for b in to[a]))
