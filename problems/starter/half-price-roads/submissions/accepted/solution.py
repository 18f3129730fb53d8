import heapq


def cheapest_trip(roads, goal, vouchers):
    """Dijkstra's algorithm, where a place is a town together with the number of vouchers left."""
    best = [[float("inf")] * (vouchers + 1) for _ in roads]
    best[1][vouchers] = 0
    queue = [(0, 1, vouchers)]
    while queue:
        paid, town, left = heapq.heappop(queue)
        if town == goal:
            return paid
        if paid > best[town][left]:
            continue
        for other, toll in roads[town]:
            if paid + toll < best[other][left]:
                best[other][left] = paid + toll
                heapq.heappush(queue, (paid + toll, other, left))
            if left > 0 and paid + toll // 2 < best[other][left - 1]:
                best[other][left - 1] = paid + toll // 2
                heapq.heappush(queue, (paid + toll // 2, other, left - 1))
    return -1


n, m, k = map(int, input().split())
roads = [[] for _ in range(n + 1)]
for _ in range(m):
    u, v, toll = map(int, input().split())
    roads[u].append((v, toll))
    roads[v].append((u, toll))
print(cheapest_trip(roads, n, k))
