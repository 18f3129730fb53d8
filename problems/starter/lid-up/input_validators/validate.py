"""Exit with 42 if standard input is a valid test, and with 43 if not."""

import re
import sys

data = sys.stdin.buffer.read()
if not re.fullmatch(rb"[1-9]\d? [1-9]\d?\n([.#ST]+\n)+", data):
    sys.exit(43)
first, *floor = data.splitlines()
rows, columns = map(int, first.split())
fits = len(floor) == rows <= 20 and 2 <= columns <= 20 and all(len(row) == columns for row in floor)
valid = fits and data.count(b"S") == data.count(b"T") == 1
sys.exit(42 if valid else 43)
