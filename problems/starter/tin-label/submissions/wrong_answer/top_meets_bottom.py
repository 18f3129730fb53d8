"""Wraps the rows as well as the columns."""

rows, columns = map(int, input().split())
label = [input() for _ in range(rows)]
ink = {(r, c) for r in range(rows) for c in range(columns) if label[r][c] == "#"}
sizes = []
while ink:
    blot = [ink.pop()]
    for r, c in blot:
        near = ink & {((r + a) % rows, (c + b) % columns) for a, b in ((0, 1), (1, 0), (0, -1), (-1, 0))}
        ink -= near
        blot += near
    sizes.append(len(blot))
print(len(sizes), max(sizes, default=0))
