"""Also complains about people of the same height."""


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


n, w = map(int, input().split())
x, a, b, m = map(int, input().split())
heights = []
for _ in range(n):
    heights.append(x + 1)
    x = (a * x + b) % m

tree = [0] * (m + 1)
complaints = 0
for place, height in enumerate(heights):
    complaints += min(place, w) - count_up_to(height - 1)
    add(height, 1)
    if place >= w:
        add(heights[place - w], -1)
print(complaints)
