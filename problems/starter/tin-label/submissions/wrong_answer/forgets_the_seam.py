"""Treats the label as flat."""

rows, columns = map(int, input().split())
label = [input() for _ in range(rows)]
ink = {(r, c) for r in range(rows) for c in range(columns) if label[r][c] == "#"}
sizes = []
while ink:
    blot = [ink.pop()]
    for r, c in blot:
        near = ink & {(r + 1, c), (r - 1, c), (r, c + 1), (r, c - 1)}
        ink -= near
        blot += near
    sizes.append(len(blot))
print(len(sizes), max(sizes, default=0))
