"""generate.py SEED SIZE prints the temperatures of SIZE days."""

import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

n = min(max(size, 1), 1000)
largest = min(n, 50)
temperatures = [rng.randint(-largest, largest)]
while len(temperatures) < n:
    following = temperatures[-1] + rng.randint(-1, 3)
    temperatures.append(following if abs(following) <= largest else rng.randint(-largest, largest))
print(n)
print(*temperatures)
