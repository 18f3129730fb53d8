"""generate.py SEED SIZE prints the requests of SIZE members, which can usually be met."""

import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

n = min(max(size, 2), 500)
m = rng.randint(n // 2, n + n // 5)
coach = [rng.randrange(2) for _ in range(n + 1)]
spoilt = rng.randrange(2 * m)  # this request, if there is one, goes against the seating above
print(n, m)
for i in range(m):
    u, v = rng.sample(range(1, n + 1), 2)
    print(u, v, "apart" if (coach[u] != coach[v]) != (i == spoilt) else "together")
