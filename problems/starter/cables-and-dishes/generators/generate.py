"""generate.py SEED SIZE prints up to SIZE farms."""

import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

n = min(max(size if size > 10 else (2 * size + 2) // 3, 1), 400)
width = 20 if size <= 10 else 10**6
dearest = rng.choice([width // 4, width // 2, width])
print(n)
for _ in range(n):
    print(rng.randint(0, width), rng.randint(0, width), rng.randint(1, dearest))
