"""generate.py SEED SIZE prints a kite whose radius is near SIZE."""

import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

most = min(max(size, 1), 20)
n = rng.randint((most + 1) // 2, most)
print(n, rng.randint(1, min(n + 1, 20)))
