"""generate.py SEED SIZE prints an orchard of about SIZE / 2 rows and columns."""

import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

rows, columns = (min(max(size // 2 + rng.randint(1, 2), least), 60) for least in (1, 2))
cells = ["#" if rng.random() < 0.08 else rng.choice("0123456789") for _ in range(rows * columns)]
cells[0], cells[-1] = rng.choices("0123456789", k=2)
print(rows, columns)
for first in range(0, len(cells), columns):
    print("".join(cells[first : first + columns]))
