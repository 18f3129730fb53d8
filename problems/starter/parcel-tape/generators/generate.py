"""generate.py SEED SIZE prints a picture of about SIZE strips, which usually has an order."""

import random
import sys

rng, size = random.Random(sys.argv[1]), int(sys.argv[2])

rows, columns = (min(max(count, 1), 60) for count in ((size + 1) // 3, (size + 2) // 3))
turn = rng.sample(range(rows + columns), rows + columns)
picture = [["-" if turn[i] > turn[rows + j] else "|" for j in range(columns)] for i in range(rows)]
hidden = rng.choice([0, 0.3, 0.5])
picture = [["?" if rng.random() < hidden else mark for mark in row] for row in picture]
if min(rows, columns) > 1 and rng.random() < 0.25:
    (a, b), (c, d) = rng.sample(range(rows), 2), rng.sample(range(columns), 2)
    picture[a][c], picture[a][d], picture[b][c], picture[b][d] = "-||-"  # four strips woven together
print(rows, columns)
for row in picture:
    print("".join(row))
