"""generate.py SEED SIZE prints a trail of about SIZE steps, most often a possible one."""

import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

ups = min(max(size, 1) // 2 + rng.randint(0, 2), 499) or 1
h = rng.randint(1 + (ups > 3), (ups + 1) // 2)
p = rng.randint(max(ups // h, 1), ups - h + 1 + (rng.random() < 0.3))
print(2 * ups + (rng.random() < 0.15), h, p)
