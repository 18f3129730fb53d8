r, c = map(int, input().split())
grid = [input().strip() for _ in range(r)]

time = {(y, x): 0 for y in range(r) for x in range(c) if grid[y][x] == "E"}
todo = list(time)
while todo:
    y, x = todo.pop()
    for ny, nx in ((y + 1, x), (y - 1, x), (y, x + 1), (y, x - 1)):
        if 0 <= ny < r and 0 <= nx < c and grid[ny][nx] == "." and (ny, nx) not in time:
            time[ny, nx] = time[y, x] + 1
            todo.append((ny, nx))
walls = sum(row.count("#") for row in grid)
print(max(time.values()) if len(time) + walls == r * c else -1)
