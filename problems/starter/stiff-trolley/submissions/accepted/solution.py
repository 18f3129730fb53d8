NEVER = float("-inf")

rows, columns = map(int, input().split())
apples = [[NEVER if mark == "#" else int(mark) for mark in input()] for _ in range(rows)]

# The best routes that end with at least two steps right, and with at least two steps down.
across = [[NEVER] * columns for _ in range(rows)]
down = [[NEVER] * columns for _ in range(rows)]
across[0][0] = down[0][0] = apples[0][0]
for r in range(rows):
    for c in range(columns):
        if c >= 2:
            across[r][c] = max(across[r][c - 1], down[r][c - 2] + apples[r][c - 1]) + apples[r][c]
        if r >= 2:
            down[r][c] = max(down[r - 1][c], across[r - 2][c] + apples[r - 1][c]) + apples[r][c]
print(max(across[-1][-1], down[-1][-1], -1))
