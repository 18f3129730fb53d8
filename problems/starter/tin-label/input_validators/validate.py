"""Exit with 42 if standard input is a valid test, and with 43 if not."""

import re
import sys

data = sys.stdin.buffer.read()
if not re.fullmatch(rb"[1-9]\d? [1-9]\d?\n([#.]+\n)+", data):
    sys.exit(43)
first, *label = data.splitlines()
rows, columns = map(int, first.split())
valid = len(label) == rows <= 40 and 3 <= columns <= 60 and all(len(row) == columns for row in label)
sys.exit(42 if valid else 43)
