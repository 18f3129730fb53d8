"""generate.py SEED SIZE prints a cave of SIZE chambers: their number, and then each tunnel with its length."""

import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

n = min(max(size, 2), 100)
order = rng.sample(range(1, n + 1), n)
reach = rng.choice([3, n])
print(n)
for i in range(1, n):
    print(order[rng.randint(max(i - reach, 0), i - 1)], order[i], rng.randint(1, 9 if n <= 10 else 1000))
