"""generate.py SEED SIZE prints a pond with up to SIZE lanterns."""

import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

size = min(max(size, 1), 100)
gap, slots = rng.randint(1, size + 1), rng.randint(size, 2 * size + 1)
n, shift = rng.randint(1, size), rng.randrange(gap)
print(n, gap * slots)
print(*sorted(slot * gap + shift for slot in rng.sample(range(slots), n)))
