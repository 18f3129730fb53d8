"""generate.py SEED SIZE prints SIZE varieties, with many equal or nearly equal rates."""

import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

n = min(max(size, 1), 200)
names = [first + second for first in "abcdefghijklmnopqrstuvwxyz" for second in ["", *"aeiouyl"]]
has_close_rates = n > 3 and rng.random() < 0.3
print(n)
for name in rng.sample(names, n):
    if has_close_rates:
        sprouted = 5 * 10**8 - rng.randint(0, n)
        print(name, sprouted, 2 * sprouted - rng.randint(0, 1))
    else:
        sown = rng.randint(0, n // 4 + 2)
        print(name, rng.randint(0, sown), sown)
