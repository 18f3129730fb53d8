"""generate.py SEED SIZE prints a workshop of up to SIZE potters."""

import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

size = min(max(size, 1), 3000)
n, top = rng.randint(1, size), min(size + 2, 1000)
print(n, rng.randint(1, 3 * size))
for _ in range(n):
    print(rng.randint(1, top), rng.randint(0, top // 2))
