"""Keeps wires from the dearest down, whenever the two pieces fit one battery."""

n, limit = map(int, input().split())
load = [0, *map(int, input().split())]
wires = [(lamp, *map(int, input().split())) for lamp in range(2, n + 1)]
piece, total = list(range(n + 1)), 0
for lamp, parent, cost in sorted(wires, key=lambda wire: -wire[2]):
    a, b = piece[lamp], piece[parent]
    if load[a] + load[b] <= limit:
        load[a] += load[b]
        piece = [a if p == b else p for p in piece]
    else:
        total += cost
print(total)
