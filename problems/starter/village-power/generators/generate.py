"""generate.py SEED SIZE prints a village of SIZE houses."""

import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

n = min(max(size, 2), 4000)
m = min(rng.randint(n - 1, 2 * n), 4000)
print(n, m)
print(*(rng.randint(-3, 5) for _ in range(n)))
for _ in range(m):
    print(*rng.sample(range(1, n + 1), 2))
