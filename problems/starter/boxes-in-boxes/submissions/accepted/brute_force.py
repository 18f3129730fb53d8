"""Adds the box around every needed box, until nothing changes."""

input()
parent = [0, *map(int, input().split())]
needed = set(map(int, input().split()))
while more := {parent[box] for box in needed} - needed - {0}:
    needed |= more
print(len(needed))
