"""generate.py SEED SIZE prints a garden with SIZE tanks."""

import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

n = min(max(size, 1), 1000)
highest = 2 * n if n <= 10 else 10 * n
print(n, rng.randint(1, min(n**3 + 5, 10**9)))
for _ in range(n):
    print(rng.randint(0, highest), rng.randint(1, min(n + 2, 1000)))
