r, c = map(int, input().split())
cells = {(y, x): mark for y in range(r) for x, mark in enumerate(input().strip()) if mark != "#"}


def time_to_exit(start):
    seen = {start}
    queue = [(start, 0)]
    for (y, x), time in queue:
        if cells[y, x] == "E":
            return time
        for cell in ((y + 1, x), (y - 1, x), (y, x + 1), (y, x - 1)):
            if cell in cells and cell not in seen:
                seen.add(cell)
                queue.append((cell, time + 1))
    return -1


times = [time_to_exit(cell) for cell in cells]
print(-1 if -1 in times else max(times))
