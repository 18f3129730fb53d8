"""generate.py SEED SIZE prints a range of up to 4 * SIZE sizes."""

import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

size = min(max(size, 1), 10_000)
a = rng.randint(1, size * size)
print(a, a + rng.randint(0, 4 * size), rng.randint(2, size + 2))
