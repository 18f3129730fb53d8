"""Assumes that a box always lies in one with a smaller number."""

n, k = map(int, input().split())
parent = [0, *map(int, input().split())]
needed = set(map(int, input().split()))
for box in range(n, 0, -1):
    if box in needed:
        needed.add(parent[box])
print(len(needed - {0}))
