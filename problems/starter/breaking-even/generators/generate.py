"""generate.py SEED SIZE prints the results of SIZE games."""

import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

n = min(max(size, 1), 200_000)
print(n)
print("".join(rng.choices(rng.choice(["WL", "WLD", "WWLLD", "WWLD", "WLLD"]), k=n)))
