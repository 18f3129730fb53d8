"""generate.py SEED SIZE prints a wall of SIZE panels."""

import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

n = min(max(size, 1), 150_000)
m = rng.randint(2, 2 * n + 3)
print(n, rng.randint(1, 2 * n + m))
print(rng.randrange(m), rng.randrange(m), rng.randrange(m), m)
