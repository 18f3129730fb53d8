"""generate.py SEED SIZE prints a road of SIZE sections."""

import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

n, m = min(max(size, 1), 100_000), rng.randint(1, min(max(size, 1), 1000))
print(n, m)
for _ in range(m):
    print(rng.randint(1, n), rng.randint(1, rng.choice([n, 3 * n])))
