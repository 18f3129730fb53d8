"""Sorts the strips by how many lie under them, and gives up if that does not fit."""

r, c = map(int, input().split())
grid = [input() for _ in range(r)]
under = {f"R{i + 1}": [f"C{j + 1}" for j in range(c) if grid[i][j] == "-"] for i in range(r)}
under |= {f"C{j + 1}": [f"R{i + 1}" for i in range(r) if grid[i][j] == "|"] for j in range(c)}
order = sorted(under, key=lambda strip: len(under[strip]))
fits = all(order.index(lower) < order.index(strip) for strip in order for lower in under[strip])
print(" ".join(order) if fits else "IMPOSSIBLE")
