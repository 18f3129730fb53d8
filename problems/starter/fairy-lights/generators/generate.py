"""generate.py SEED SIZE prints a display of SIZE lamps."""

import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

n = min(max(size, 2), 300)
limit = rng.randint(2, 7) if n <= 10 else 30
print(n, limit)
print(*(rng.randint(1, limit // 2 if n <= 10 else 8) for _ in range(n)))
for lamp in range(2, n + 1):
    print(rng.randint(lamp // 3 or 1, lamp - 1), rng.randint(1, 9 if n <= 10 else 1000))
