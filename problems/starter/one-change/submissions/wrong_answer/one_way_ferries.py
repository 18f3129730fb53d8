"""Stores each ferry in one direction only."""

n, m = map(int, input().split())
to = [set() for _ in range(n + 1)]
for _ in range(m):
    u, v = map(int, input().split())
    to[u].add(v)
print(len({b for a in to[1] for b in to[a]} - to[1] - {1}))
