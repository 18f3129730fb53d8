"""generate.py SEED SIZE prints bunting of SIZE flags."""

import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

n = min(max(size, 1), 70_000)
colours = rng.randint(2, min(n // 3 + 2, 26))
print(n, rng.randint(1, colours), rng.randint(1, max(n // colours, 1)))
print("".join(rng.choices("abcdefghijklmnopqrstuvwxyz"[:colours], k=n)))
