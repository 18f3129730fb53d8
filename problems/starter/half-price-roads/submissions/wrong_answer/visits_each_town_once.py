from collections import defaultdict
from heapq import heappop, heappush

n, m, k = map(int, input().split())
edges = defaultdict(list)
for _ in range(m):
    x, y, price = map(int, input().split())
    edges[x].append((y, price))
    edges[y].append((x, price))

done = {}
heap = [(0, 0, 1)]
while heap:
    cost, used, x = heappop(heap)
    if x in done:
        continue
    done[x] = cost
    for y, price in edges[x]:
        heappush(heap, (cost + price, used, y))
        if used < k:
            heappush(heap, (cost + price // 2, used + 1, y))
print(done.get(n, -1))
