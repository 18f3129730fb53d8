"""generate.py SEED SIZE prints a track of SIZE + 2 pads that is about as short as its dishes allow."""

import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

n = min(max(size, 1) + 2, 30)
k = min(n // 3 + rng.randint(2, 3), n, 8)
length = min(max(n, k * (k - 1) // 2 + rng.randint(1, k * 2)), 51)
print(n, k)
print(*sorted(rng.sample(range(length), n)))
