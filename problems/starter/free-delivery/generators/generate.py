"""generate.py SEED SIZE prints a basket whose prices grow with SIZE."""

import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

most = min(max(size, 1) * 3, 1000)
print(*(rng.randint(1, most) for _ in range(3)))
