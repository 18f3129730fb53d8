"""Moves two steps at a time, and so misses stretches of odd length."""

rows, columns = map(int, input().split())
v = [[-(10**9) if mark == "#" else int(mark) for mark in input()] for _ in range(rows)]
best = [[-(10**9)] * columns for _ in v]
best[0][0] = v[0][0]
for r in range(rows):
    for c in range(columns):
        if c >= 2:
            best[r][c] = best[r][c - 2] + v[r][c - 1] + v[r][c]
        if r >= 2:
            best[r][c] = max(best[r][c], best[r - 2][c] + v[r - 1][c] + v[r][c])
print(max(best[-1][-1], -1))
