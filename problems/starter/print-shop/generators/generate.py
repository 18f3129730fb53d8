"""generate.py SEED SIZE prints a shop with SIZE printers."""

import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

n = min(max(size, 1), 1000)
# Every value stays small in a small shop, and reaches its limit in the largest.
most_posters = 3 * n if n <= 10 else n**4
longest_warm_up = 3 * n if n <= 10 else n**3
slowest = n + 2 if n <= 10 else n**2
print(n, rng.randint(1, most_posters))
for _ in range(n):
    print(rng.randint(0, longest_warm_up), rng.randint(1, slowest))
