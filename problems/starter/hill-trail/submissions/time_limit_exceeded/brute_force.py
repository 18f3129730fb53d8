"""Tries every word of U and D."""

from itertools import accumulate, product

n, h, p = map(int, input().split())
for steps in product("UD", repeat=n):
    trail = "".join(steps)
    heights = list(accumulate(1 if step == "U" else -1 for step in trail))
    if heights[-1] == 0 == min(heights) and max(heights) == h and trail.count("UD") == p:
        print(trail)
        break
else:
    print("impossible")
