"""Counts all inversions, however far apart."""


def add(height, amount):
    while height <= m:
        tree[height] += amount
        height += height & -height


def count_up_to(height):
    count = 0
    while height > 0:
        count += tree[height]
        height -= height & -height
    return count


n, _ = map(int, input().split())
x, a, b, m = map(int, input().split())
heights = []
for _ in range(n):
    heights.append(x + 1)
    x = (a * x + b) % m

tree = [0] * (m + 1)
complaints = 0
for place, height in enumerate(heights):
    complaints += place - count_up_to(height)
    add(height, 1)
print(complaints)
