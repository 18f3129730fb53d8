"""Drops every bag, one at a time."""

n, m = map(int, input().split())
bags = [0] * n
for _ in range(m):
    start, distance = map(int, input().split())
    for step in range(distance):
        bags[(start - 1 + step) % n] += 1
print(max(bags), bags.count(max(bags)))
