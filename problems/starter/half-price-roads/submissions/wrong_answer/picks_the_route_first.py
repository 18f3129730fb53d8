import heapq

n, m, k = map(int, input().split())
graph = {town: [] for town in range(1, n + 1)}
for _ in range(m):
    a, b, t = map(int, input().split())
    graph[a].append((b, t))
    graph[b].append((a, t))

came_from = {}
heap = [(0, 1, 0, 0)]
while heap:
    cost, town, previous, toll = heapq.heappop(heap)
    if town not in came_from:
        came_from[town] = (previous, toll)
        for b, t in graph[town]:
            heapq.heappush(heap, (cost + t, b, town, t))

tolls = []
town = n
while town in came_from:
    town, toll = came_from[town]
    tolls.append(toll)
tolls.sort(reverse=True)
print(sum(t // 2 for t in tolls[:k]) + sum(tolls[k:]) if tolls else -1)
