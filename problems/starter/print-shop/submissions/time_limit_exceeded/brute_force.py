import heapq

n, k = map(int, input().split())
queue = []
for _ in range(n):
    w, t = map(int, input().split())
    heapq.heappush(queue, (w + t, t))

for _ in range(k):
    now, t = queue[0]
    heapq.heapreplace(queue, (now + t, t))
print(now)
