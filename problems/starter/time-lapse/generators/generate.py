"""generate.py SEED SIZE prints a film and a disk, with numbers that grow with SIZE."""

import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

size = min(max(size, 1), 1000)
most = size + 2 if size <= 5 else min(10 ** (size - 2), 10**9)
width, height = rng.randint(1, most), rng.randint(1, most)
frames = rng.randint(0, min(size**3, 10**9))
disk = width * height * frames + rng.choice([-1, 0, 1, rng.randint(-most, most)])
print(width, height, frames, min(max(disk, 0), 10**18))
