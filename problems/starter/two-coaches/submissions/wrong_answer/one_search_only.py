"""Searches from member 1 alone, and leaves the rest in coach A."""

n, m = map(int, input().split())
edges = [[] for _ in range(n + 1)]
for _ in range(m):
    u, v, word = input().split()
    edges[int(u)].append((int(v), word == "apart"))
    edges[int(v)].append((int(u), word == "apart"))
side, queue, possible = {1: 0}, [1], True
for u in queue:
    for v, apart in edges[u]:
        if v not in side:
            side[v] = side[u] ^ apart
            queue.append(v)
        possible &= side[v] == side[u] ^ apart
print("".join("AB"[side.get(u, 0)] for u in range(1, n + 1)) if possible else "IMPOSSIBLE")
