"""Takes a tree in the middle of a two-step move for an empty cell."""

rows, columns = map(int, input().split())
grid = [input() for _ in range(rows)]
v = [[int(mark) for mark in row.replace("#", "0")] for row in grid]
a, d = ([[-(10**9)] * columns for _ in grid] for _ in range(2))
a[0][0] = d[0][0] = v[0][0]
for r in range(rows):
    for c in range(columns):
        if c >= 2 and grid[r][c] != "#":
            a[r][c] = max(a[r][c - 1], d[r][c - 2] + v[r][c - 1]) + v[r][c]
        if r >= 2 and grid[r][c] != "#":
            d[r][c] = max(d[r - 1][c], a[r - 2][c] + v[r - 1][c]) + v[r][c]
print(max(a[-1][-1], d[-1][-1], -1))
