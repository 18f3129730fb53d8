"""Leaves the number out of the heap, so a tie goes to the quicker potter."""

import heapq

n, m = map(int, input().split())
potters = [(0, *map(int, input().split())) for _ in range(n)]
heapq.heapify(potters)

finish = 0
for _ in range(m):
    free, minutes, slowing = heapq.heappop(potters)
    finish = max(finish, free + minutes)
    heapq.heappush(potters, (free + minutes, minutes + slowing, slowing))
print(finish)
