"""generate.py SEED SIZE prints a town of SIZE squares."""

import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

n = min(max(size, 2), 300)
longest, latest = (5, 2 * n) if n <= 30 else (10**6, 5 * 10**7)
# Streets join squares with near numbers, so that the walk is long.
pairs = [(rng.randint(max(v - 3, 1), v - 1), v) for v in range(2, n + 1) for _ in range(rng.randint(1, 2))]
if n > 2 and rng.random() < 0.1:
    pairs = [pair for pair in pairs if n not in pair]
rng.shuffle(pairs)
print(n, len(pairs))
for pair in pairs:
    print(*rng.sample(pair, 2), rng.randint(1, longest), *sorted(rng.sample(range(latest), 2)))
