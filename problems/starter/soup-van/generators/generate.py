"""generate.py SEED SIZE prints the earnings of SIZE days."""

import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

n = min(max(size, 1), 1000)
most = 9 if n <= 10 else 1000
print(n, rng.randint(0, most * 2 // 3))
for _ in range(2):
    print(*(rng.randint(0, most) for _ in range(n)))
