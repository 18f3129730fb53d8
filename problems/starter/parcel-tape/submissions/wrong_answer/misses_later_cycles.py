"""Says IMPOSSIBLE only if no strip can be first."""

r, c = map(int, input().split())
grid = [input() for _ in range(r)]
under = {f"R{i + 1}": {f"C{j + 1}" for j in range(c) if grid[i][j] == "-"} for i in range(r)}
under |= {f"C{j + 1}": {f"R{i + 1}" for i in range(r) if grid[i][j] == "|"} for j in range(c)}
order = []
while ready := [strip for strip in under if strip not in order and under[strip].issubset(order)]:
    order += ready
print(" ".join(order) or "IMPOSSIBLE")
