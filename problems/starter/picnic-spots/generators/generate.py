"""generate.py SEED SIZE prints a park of at most SIZE + 1 rows and columns."""

import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

most = min(max(size, 1) + 1, 30)
r, c = rng.randint(most // 2, most), rng.randint(most // 2, most)
print(r, c)
for _ in range(r):
    print("".join(rng.choices(".TA", [7, 2, 1], k=c)))
