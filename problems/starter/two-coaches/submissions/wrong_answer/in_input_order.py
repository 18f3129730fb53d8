"""Settles each request as it is read, and never moves anyone."""

n, m = map(int, input().split())
side, possible = {}, True
for _ in range(m):
    u, v, word = input().split()
    u, v, apart = int(u), int(v), word == "apart"
    side.setdefault(u, side[v] ^ apart if v in side else 0)
    possible &= side.setdefault(v, side[u] ^ apart) == side[u] ^ apart
print("".join("AB"[side.get(u, 0)] for u in range(1, n + 1)) if possible else "IMPOSSIBLE")
