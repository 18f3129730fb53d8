"""generate.py SEED SIZE prints a yard of SIZE planks."""

import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

n = min(max(size, 1), 1000)
longest = min(n * n + 5, 10**6)
print(n, rng.randint(1, n))
print(*(rng.randint(1, longest) for _ in range(n)))
