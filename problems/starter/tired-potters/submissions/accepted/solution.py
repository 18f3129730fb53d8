import heapq

n, m = map(int, input().split())
# The minute when the potter is free, their number, the time for their next pot, and how it grows.
potters = [(0, number, *map(int, input().split())) for number in range(n)]
heapq.heapify(potters)

finish = 0
for _ in range(m):
    free, number, minutes, slowing = heapq.heappop(potters)
    finish = max(finish, free + minutes)
    heapq.heappush(potters, (free + minutes, number, minutes + slowing, slowing))
print(finish)
