"""Opens the outer boxes again for each needed box."""

input()
parent = [0, *map(int, input().split())]
count = 0
for box in map(int, input().split()):
    while box:
        count += 1
        box = parent[box]
print(count)
