"""generate.py SEED SIZE prints SIZE brackets, with an occasional slip."""

import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

n = min(max(size, 1), 200)
text, owed = "", []
for _ in range(n):
    if rng.random() < 0.7 / n:
        text += rng.choice(owed or ")]}")
    elif owed and rng.random() < 0.45:
        text += owed.pop()
    else:
        opener, closer = rng.choice(["()", "[]", "{}"])
        text += opener
        owed.append(closer)
print(text)
