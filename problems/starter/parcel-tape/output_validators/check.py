"""Accept any order of the strips that fits the picture."""

import sys
from pathlib import Path


def reject(reason):
    Path(sys.argv[3], "teammessage.txt").write_text(reason)
    sys.exit(43)


_, _, *picture = Path(sys.argv[1]).read_text().split()
rows = [f"R{i + 1}" for i in range(len(picture))]
columns = [f"C{j + 1}" for j in range(len(picture[0]))]
order = sys.stdin.buffer.read().decode(errors="replace").upper().split()
if order == ["IMPOSSIBLE"]:
    if Path(sys.argv[2]).read_text().strip() != "IMPOSSIBLE":
        reject("There is an order that fits the picture.")
    sys.exit(42)
if sorted(order) != sorted(rows + columns):
    reject("Print the name of every strip exactly once, or print IMPOSSIBLE.")
turn = {name: i for i, name in enumerate(order)}
for row, marks in zip(rows, picture, strict=True):
    for column, mark in zip(columns, marks, strict=True):
        if mark != "?" and (turn[row] > turn[column]) != (mark == "-"):
            reject(f"The picture shows {row} and {column} the other way round.")
sys.exit(42)
