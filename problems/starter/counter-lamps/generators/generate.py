"""generate.py SEED SIZE prints numbers of up to SIZE bits."""

import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

top = min(2 ** min(max(size, 1), 60), 10**18)
print(*sorted(rng.randint(0, top) for _ in range(2)), rng.randint(0, top))
