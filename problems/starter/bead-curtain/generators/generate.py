"""generate.py SEED SIZE prints the arguments for a string of a level up to SIZE."""

import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

most = min(max(size, 1), 50)
level = rng.randint(most // 2, most)
length = 3 * 2**level - level - 2
print(level, *sorted(rng.randint(1, length) for _ in range(2)), sep="\n")
