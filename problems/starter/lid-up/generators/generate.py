"""generate.py SEED SIZE prints a floor of about SIZE / 2 rows and columns."""

import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

rows, columns = min(max(size // 2 + 1, 1), 20), min(max(size // 2 + 2, 2), 20)
pillars = rng.uniform(0.05, 0.25)
cells = ["#" if rng.random() < pillars else "." for _ in range(rows * columns)]
start, target = rng.sample(range(len(cells)), 2)
cells[start], cells[target] = "S", "T"
print(rows, columns)
for first in range(0, len(cells), columns):
    print("".join(cells[first : first + columns]))
