"""generate.py SEED SIZE prints a cheap period and SIZE runs."""

import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

n = min(max(size, 1), 100)
step = rng.choice([1, 5, 60])
print(n)
for _ in range(n + 1):
    print(*(f"{time // 60:02}:{time % 60:02}" for time in rng.sample(range(0, 1440, step), 2)))
