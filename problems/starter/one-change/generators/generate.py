"""generate.py SEED SIZE prints a map of SIZE islands."""

import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

n = min(max(size, 2), 500)
m = rng.randint(n - 1, 2 * n)
print(n, m)
for _ in range(m):
    u, v = rng.sample(range(1, n + 1), 2)
    if v != 1 and rng.random() < 0.1:
        u = 1
    print(u, v)
