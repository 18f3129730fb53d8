"""generate.py SEED SIZE prints a window with sides of up to SIZE."""

import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

side = min(max(size, 1), 10**9 - 2)
print(rng.randint((side + 1) // 2, side), rng.randint((side + 1) // 2, side))
for _ in range(2):
    (x1, x2), (y1, y2) = (sorted(rng.sample(range(-2, side + 2), 2)) for _ in range(2))
    print(x1, y1, x2, y2)
