"""Looks at every unit square of the window."""

w, h = map(int, input().split())
sheets = [tuple(map(int, input().split())) for _ in range(2)]
area = 0
for x in range(w):
    for y in range(h):
        area += sum(x1 <= x < x2 and y1 <= y < y2 for x1, y1, x2, y2 in sheets) == 1
print(area)
