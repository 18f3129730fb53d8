"""Exit with 42 if standard input is a valid test, and with 43 if not."""

import re
import sys

match = re.fullmatch(rb"([1-9]\d?) ([1-9]\d?)\n((?:[.TA]+\n)+)", sys.stdin.buffer.read())
if not match:
    sys.exit(43)
r, c, rows = int(match[1]), int(match[2]), match[3].split()
valid = r == len(rows) <= 30 and c <= 30 and all(len(row) == c for row in rows)
sys.exit(42 if valid else 43)
