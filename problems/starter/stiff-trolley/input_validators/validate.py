"""Exit with 42 if standard input is a valid test, and with 43 if not."""

import re
import sys

data = sys.stdin.buffer.read()
if not re.fullmatch(rb"[1-9]\d? [1-9]\d?\n\d[\d#\n]*\d\n", data):
    sys.exit(43)
first, *orchard = data.splitlines()
rows, columns = map(int, first.split())
valid = len(orchard) == rows <= 60 and 2 <= columns <= 60 and all(len(row) == columns for row in orchard)
sys.exit(42 if valid else 43)
