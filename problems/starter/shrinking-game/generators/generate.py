"""generate.py SEED SIZE prints a game whose number has about SIZE binary digits."""

import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

bits = min(max(size, 1), 59)
divisors = sorted(rng.sample(range(2, 7), rng.randint(2, 5)))
print(rng.randint(2 ** (bits - 1), 2**bits), len(divisors))
print(*divisors)
