"""generate.py SEED SIZE prints two numbers, which grow with SIZE."""

import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

largest = min(max(size, 1) ** 3, 10**9)
print(rng.randint(-largest, largest), rng.randint(-largest, largest))
