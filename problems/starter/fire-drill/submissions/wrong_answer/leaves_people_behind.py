r, c = map(int, input().split())
cells = {(y, x): mark for y in range(r) for x, mark in enumerate(input().strip())}

waiting = {cell for cell in cells if cells[cell] == "."}
front = {cell for cell in cells if cells[cell] == "E"}
time = -1
while front:
    front = {cell for y, x in front for cell in ((y + 1, x), (y - 1, x), (y, x + 1), (y, x - 1))} & waiting
    waiting -= front
    time += 1
print(time)
