"""Measures every stretch."""

n, s = map(int, input().split())
x, a, b, m = map(int, input().split())
heights = []
for _ in range(n):
    heights.append(x + 1)
    x = (a * x + b) % m

count = 0
for first in range(n):
    lowest = heights[first]
    for last in range(first, n):
        lowest = min(lowest, heights[last])
        count += lowest * (last - first + 1) >= s
print(count)
