"""generate.py SEED SIZE prints about SIZE / 2 tunes."""

import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

n = min(max(size // 2 + 1, 1), 14)
longest = 12 if size <= 10 else 1000
print(n)
print(*(rng.randint(longest // 4, longest) for _ in range(n)))
for i in range(n):
    print(*(0 if i == j else rng.randint(0, 3 * longest // (2 * n)) for j in range(n)))
