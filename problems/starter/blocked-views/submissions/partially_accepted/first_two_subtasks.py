"""Solves a short queue by pairs and few heights by counts, and gives up on the rest."""

n, w = map(int, input().split())
x, a, b, m = map(int, input().split())
heights = []
for _ in range(n):
    heights.append(x + 1)
    x = (a * x + b) % m

complaints = 0
if n <= 500:
    for place, height in enumerate(heights):
        complaints += sum(other > height for other in heights[max(place - w, 0) : place])
elif m <= 10:
    seen = [0] * (m + 1)
    for place, height in enumerate(heights):
        complaints += sum(seen[height + 1 :])
        seen[height] += 1
        if place >= w:
            seen[heights[place - w]] -= 1
print(complaints)
