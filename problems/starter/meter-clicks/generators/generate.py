"""generate.py SEED SIZE prints two readings, which are close together while SIZE is small."""

import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

size = min(max(size, 1), 180)
most = 10 ** max(2, size // 10)
a = rng.randint(0, most)
print(a, min(a + rng.randint(0, size * size + 3 if size <= 20 else most), 10**18))
