"""Assumes that the pot which is started last is also finished last."""

import heapq

n, m = map(int, input().split())
potters = [(0, number, *map(int, input().split())) for number in range(n)]
heapq.heapify(potters)

finish = 0
for _ in range(m):
    free, number, minutes, slowing = heapq.heappop(potters)
    finish = free + minutes
    heapq.heappush(potters, (free + minutes, number, minutes + slowing, slowing))
print(finish)
