"""generate.py SEED SIZE prints a drawer of SIZE stamps."""

import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

n = min(max(size, 1), 100)
dearest = 2 * n + 3 if n <= 10 else rng.choice([3 * n, n * n])
stamps = [rng.randint(1, dearest) for _ in range(n)]
# The postage is sometimes more than all the stamps are worth.
print(n, rng.randint(1, min(sum(stamps) + n, 10_000)))
print(*stamps)
