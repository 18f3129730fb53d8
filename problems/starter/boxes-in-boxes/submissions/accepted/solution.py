n, k = map(int, input().split())
parent = [0, *map(int, input().split())]

opened = set()
for box in map(int, input().split()):
    while box != 0 and box not in opened:
        opened.add(box)
        box = parent[box]
print(len(opened))
