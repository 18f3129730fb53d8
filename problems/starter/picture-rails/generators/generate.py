"""generate.py SEED SIZE prints the arguments for at most SIZE pictures."""

import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

most = min(max(size, 1), 200)
length = rng.randint(2, min(most * 5 + 3, 1000))
widest = min(length + 1, 1000) if rng.random() < 0.2 else length // 2
print([rng.randint(1, widest) for _ in range(rng.randint(most // 2, most))])
print(length)
print(rng.randint(0, length // 4))
