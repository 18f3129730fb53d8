"""generate.py SEED SIZE prints a word of SIZE letters."""

import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

letters = rng.choice(["bdo", "bdpqae", "ilovwxbdpqaz", "abcdefghijklmnopqrstuvwxyz"])
print("".join(rng.choices(letters, k=min(max(size, 1), 200))))
