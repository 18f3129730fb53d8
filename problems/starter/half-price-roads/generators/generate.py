"""generate.py SEED SIZE prints a map of SIZE towns."""

import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

n = min(max(size, 2), 5000)
dearest = min(3 * n if n <= 10 else 20 * n, 100_000)

# Roads join towns that are near each other in this order, so that a trip is long and has choices to make.
order = [1, *rng.sample(range(2, n), n - 2), n]
pairs = [(rng.randint(max(i - 3, 0), i - 1), i) for i in range(1, n)]
if n > 2 and rng.random() < 0.2:
    pairs.pop()  # the only road to town n so far
for _ in range(rng.randint(n // 2, n)):
    i = rng.randrange(n - 1)
    pairs.append((i, rng.randint(i + 1, min(i + 3, n - 1))))
rng.shuffle(pairs)

print(n, len(pairs), rng.randint(0, min(n // 2, 10)))
for pair in pairs:
    print(*(order[i] for i in rng.sample(pair, 2)), rng.randint(1, dearest))
