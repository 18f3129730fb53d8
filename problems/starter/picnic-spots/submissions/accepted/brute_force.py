r, c = map(int, input().split())
cells = {".": [], "T": [], "A": []}
for y in range(r):
    for x, kind in enumerate(input()):
        cells[kind].append((y, x))
print(
    sum(
        any(abs(y - v) + abs(x - u) == 1 for v, u in cells["T"])
        and all(max(abs(y - v), abs(x - u)) > 1 for v, u in cells["A"])
        for y, x in cells["."]
    )
)
