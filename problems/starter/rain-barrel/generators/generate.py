"""generate.py SEED SIZE prints SIZE nights of rain, some of them dry."""

import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

n = min(max(size, 1), 100)
most = min(n * n + 3, 1000)
print(n, rng.randint(1, most), rng.randint(1, most // 2))
for _ in range(n):
    print(0 if rng.random() < 0.3 else rng.randint(0, most))
