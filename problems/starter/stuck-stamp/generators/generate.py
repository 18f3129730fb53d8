"""generate.py SEED SIZE prints a block that is stamped up to 3 * SIZE times."""

import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

size = min(max(size, 1), 30_000)
print(rng.randint(1, 3 * size), rng.randint(1, size * size + 10))
print("".join(rng.choices("000123456789", k=rng.randint(1, min(size, 50)))))
