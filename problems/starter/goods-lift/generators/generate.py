"""generate.py SEED SIZE prints SIZE crates."""

import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

n = min(max(size, 1), 300)
spacing, highest = (4, 3) if n <= 20 else (n * 2, min(n * 4, 1000))
print(n, rng.randint(1, min(n, 6)), rng.randint(0, spacing * 2))
for time in sorted(rng.randint(0, n * spacing) for _ in range(n)):
    print(time, rng.randint(1, highest))
