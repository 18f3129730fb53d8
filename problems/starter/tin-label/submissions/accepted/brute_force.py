"""Starts with a blot for each cell, and merges the blots of any two cells that touch."""

rows, columns = map(int, input().split())
label = [input() for _ in range(rows)]
blot = {(r, c): {(r, c)} for r in range(rows) for c in range(columns) if label[r][c] == "#"}
for r, c in blot:
    for other in ((r + 1, c), (r, c + 1 if c + 1 < columns else 0)):
        if other in blot and blot[other] is not blot[r, c]:
            merged = blot[r, c]
            for cell in blot[other]:
                merged.add(cell)
                blot[cell] = merged
sizes = {id(cells): len(cells) for cells in blot.values()}
print(len(sizes), max(sizes.values(), default=0))
