"""generate.py SEED SIZE prints two collections of SIZE stickers."""

import json
import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

n = min(max(size, 0), 200)
names = [first + second for first in "bcdfghjklmnprstvwxyz" for second in "aeiou"]
kinds = rng.sample(names, min(n + 2, 100))
for _ in range(2):
    print(json.dumps(rng.choices(rng.sample(kinds, n // 3 + 1), k=n)))
