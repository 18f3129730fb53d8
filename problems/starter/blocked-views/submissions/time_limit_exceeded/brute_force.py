"""Compares everyone with each person whom they see."""

n, w = map(int, input().split())
x, a, b, m = map(int, input().split())
heights = []
for _ in range(n):
    heights.append(x + 1)
    x = (a * x + b) % m

print(sum(heights[ahead] > heights[place] for place in range(n) for ahead in range(max(place - w, 0), place)))
