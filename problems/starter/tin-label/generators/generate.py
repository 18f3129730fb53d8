"""generate.py SEED SIZE prints a label of up to SIZE rows and columns."""

import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

rows, columns = min(max(size * 2 // 3, 1), 40), min(max(size, 3), 60)
ink = rng.uniform(0.3, 0.6)
print(rows, columns)
for _ in range(rows):
    print("".join("#" if rng.random() < ink else "." for _ in range(columns)))
