"""Walks every route, and checks its stretches at the end."""

from itertools import groupby


def best(r, c, steps, apples):
    if r == rows or c == columns or grid[r][c] == "#":
        return -1
    apples += int(grid[r][c])
    if (r, c) == (rows - 1, columns - 1):
        return apples if all(len(list(stretch)) >= 2 for _, stretch in groupby(steps)) else -1
    return max(best(r + 1, c, steps + "D", apples), best(r, c + 1, steps + "R", apples))


rows, columns = map(int, input().split())
grid = [input() for _ in range(rows)]
print(best(0, 0, "", 0))
