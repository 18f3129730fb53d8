"""generate.py SEED SIZE prints a ribbon of SIZE letters, which mostly repeats."""

import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

n = min(max(size, 1), 50_000)
block = rng.choices("aab", k=max(n // rng.choice([2, 2, 2, 3, 5]), 1))
print("".join(rng.choice("abc") if rng.random() < 0.5 / n else block[i % len(block)] for i in range(n)))
