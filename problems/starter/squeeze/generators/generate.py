"""generate.py SEED SIZE prints a word of SIZE letters."""

import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

length = min(max(size, 1), 1000)
letters = "abcdefghijklmnopqrstuvwxyz"[: 2 + length // 10]
word = ""
while len(word) < length:
    word += rng.choice(letters) * rng.choice([1, 1, 1, 2, 2, 3, 4, 12])
print(word[:length])
