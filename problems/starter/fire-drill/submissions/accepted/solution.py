from collections import deque

rows, columns = map(int, input().split())
plan = [list(input().strip()) for _ in range(rows)]

# One search from all exits at once reaches each cell from the exit that is nearest to it.
queue = deque((r, c, 0) for r in range(rows) for c in range(columns) if plan[r][c] == "E")
seconds = 0
while queue:
    row, column, seconds = queue.popleft()
    for r, c in ((row - 1, column), (row + 1, column), (row, column - 1), (row, column + 1)):
        if 0 <= r < rows and 0 <= c < columns and plan[r][c] == ".":
            plan[r][c] = "#"
            queue.append((r, c, seconds + 1))
print(-1 if any("." in line for line in plan) else seconds)
