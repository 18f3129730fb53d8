"""generate.py SEED SIZE prints a diary of SIZE days."""

import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

n = min(max(size, 1), 100_000)
k = min(n, 1000)
growth = rng.randint(0, 3 if n <= 20 else 1000)
noise = n if n <= 20 else 20 * growth + 5
print(n, k, growth)
print(*(max(growth * day + rng.randint(-noise, noise), 0) for day in range(1, k + 1)))
