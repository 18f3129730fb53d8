"""Rounds the width that a banner needs down, not up."""


def pairs(total):
    return total * (total - 1) // 2 if total > 0 else 0


n, s = map(int, input().split())
x, a, b, m = map(int, input().split())
heights = []
for _ in range(n):
    heights.append(x + 1)
    x = (a * x + b) % m
heights.append(0)

count = 0
rising = []
for end, height in enumerate(heights):
    while rising and heights[rising[-1]] >= height:
        lowest = rising.pop()
        left = lowest - (rising[-1] if rising else -1)
        right = end - lowest
        width = s // heights[lowest]
        if width < left + right:
            narrow = pairs(width) - pairs(width - left) - pairs(width - right)
            count += left * right - narrow
    rising.append(end)
print(count)
