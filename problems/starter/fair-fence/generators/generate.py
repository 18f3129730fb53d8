"""generate.py SEED SIZE prints a field with SIZE corners."""

import math
import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

n = min(max(size, 4), 200)
reach = math.isqrt(n) + 1
steps = range(-reach, reach + 1)
# Sides in order of direction make a convex polygon, and so does any choice of its corners.
sides = rng.sample([(x, y) for x in steps for y in steps if math.gcd(x, y) == 1 and (x, y) > (0, 0)], n)
sides = sorted(sides + [(-x, -y) for x, y in sides], key=lambda side: math.atan2(*side))
outline = [(0, 0)]
for x, y in sides[:-1]:
    outline.append((outline[-1][0] + x, outline[-1][1] + y))
corners = [outline[i] for i in sorted(rng.sample(range(2 * n), n), reverse=rng.random() < 0.5)]
left, bottom, well = min(x for x, _ in corners), min(y for _, y in corners), rng.randrange(n)
print(n)
for x, y in corners[well:] + corners[:well]:
    print(x - left, y - bottom)
