"""Tries every order."""

from itertools import permutations

r, c = map(int, input().split())
marks = [(f"R{i + 1}", f"C{j + 1}", mark) for i in range(r) for j, mark in enumerate(input()) if mark != "?"]
for order in permutations([f"R{i + 1}" for i in range(r)] + [f"C{j + 1}" for j in range(c)]):
    if all((order.index(row) > order.index(column)) == (mark == "-") for row, column, mark in marks):
        print(*order)
        break
else:
    print("IMPOSSIBLE")
