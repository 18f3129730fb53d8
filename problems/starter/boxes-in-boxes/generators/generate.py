"""generate.py SEED SIZE prints SIZE boxes."""

import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

n = min(max(size, 1), 800)
order = rng.sample(range(1, n + 1), n)
parent = {order[0]: 0}
for i in range(1, n):
    parent[order[i]] = order[rng.randint(i // 2, i - 1)]
needed = rng.sample(order, rng.randint(1, (n + 2) // 3))
print(n, len(needed))
print(*(parent[box] for box in range(1, n + 1)))
print(*needed)
