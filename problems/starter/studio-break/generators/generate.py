"""generate.py SEED SIZE prints SIZE requests."""

import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

n = min(max(size, 1), 300)
closing = 2 * n + 3 if n <= 20 else n**3
print(n, closing, rng.randint(1, closing // 2))
for _ in range(n):
    length = rng.randint(1, closing if rng.random() < 0.2 else 3 * closing // (n + 2))
    start = rng.randint(0, closing - length)
    print(start, start + length)
