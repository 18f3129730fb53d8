"""generate.py SEED SIZE prints two heaps and a class, each of about SIZE."""

import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

most = min(max(size, 1) + 1, 500)
sizes = rng.sample(range(21, 50), min(most // 4 + 1, 29)) + rng.choice([[], [20], [50]])
lengths = [rng.randint(most // 2, most) for _ in range(3)]
print(*lengths)
for length in lengths:
    print(*rng.choices(sizes, k=length))
