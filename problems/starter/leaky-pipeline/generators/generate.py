"""generate.py SEED SIZE prints a hidden pipeline: its length and flow, then each leak's section and loss."""

import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

size = max(size, 1)
n = min(size + 1 if size <= 10 else size**4, 10**9)
sections = sorted(rng.sample(range(1, n + 1), rng.randint(1, min(n, 5))))
losses = [rng.randint(1, min(size, 10**8)) for _ in sections]
print(n, sum(losses) + rng.randint(0, min(size, 10**8)))
for leak in zip(sections, losses, strict=True):
    print(*leak)
