"""Tries every seating."""

from itertools import product

n, m = map(int, input().split())
requests = [input().split() for _ in range(m)]
for seats in product("BA", repeat=n):
    if all((seats[int(u) - 1] != seats[int(v) - 1]) == (word == "apart") for u, v, word in requests):
        print("".join(seats))
        break
else:
    print("IMPOSSIBLE")
