"""generate.py SEED SIZE prints a plan of about SIZE cells."""

import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

wanted = min(max(size, 2), 300 * 300)
side = round(wanted**0.5)
rows = rng.randint(max(side // 2, -(-wanted // 300)) or 1, side)
columns = wanted // rows
if rng.random() < 0.5:
    rows, columns = columns, rows

# Scattered walls nearly always shut someone in on a large plan, so some plans have only pillars, which cannot.
wall_chance = rng.choice([0.1, 0.3, 0.5])
pillars_only = rng.random() < 0.6
cells = [
    "#" if rng.random() < wall_chance and (not pillars_only or (row % 2 and column % 2)) else "."
    for row in range(rows)
    for column in range(columns)
]
floor, *exits = rng.sample(range(len(cells)), min(rng.randint(2, 4), len(cells)))
cells[floor] = "."
for cell in exits:
    cells[cell] = "E"

print(rows, columns)
for row in range(rows):
    print("".join(cells[row * columns : (row + 1) * columns]))
