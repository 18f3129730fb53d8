import heapq


def earliest_arrival(streets, goal):
    finished = set()
    queue = [(0, 1)]
    while queue:
        now, square = heapq.heappop(queue)
        if square == goal:
            return now
        if square in finished:
            continue
        finished.add(square)
        for other, walk, begins, ends in streets[square]:
            start = now if now + walk <= begins else max(now, ends)
            heapq.heappush(queue, (start + walk, other))
    return -1


n, m = map(int, input().split())
streets = [[] for _ in range(n + 1)]
for _ in range(m):
    u, v, walk, begins, ends = map(int, input().split())
    streets[u].append((v, walk, begins, ends))
    streets[v].append((u, walk, begins, ends))
print(earliest_arrival(streets, n))
