"""Exit with 42 if standard input is a valid test, and with 43 if not."""

import re
import sys

data = sys.stdin.buffer.read()
if not re.fullmatch(rb"[1-9]\d?\n(((0|[1-9]\d{0,3}) )*(0|[1-9]\d{0,3})\n){2,}", data):
    sys.exit(43)
(n,), *rows = (list(map(int, line.split())) for line in data.splitlines())
fits = n <= 14 and len(rows) == n + 1 and all(len(row) == n and max(row) <= 1000 for row in rows)
valid = fits and min(rows[0]) >= 1 and all(row[i] == 0 for i, row in enumerate(rows[1:]))
sys.exit(42 if valid else 43)
