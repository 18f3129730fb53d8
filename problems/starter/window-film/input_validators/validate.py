"""Exit with 42 if standard input is a valid test, and with 43 if not."""

import re
import sys

data = sys.stdin.buffer.read()
if not re.fullmatch(rb"[1-9]\d{0,9} [1-9]\d{0,9}\n(((0|-?[1-9]\d{0,9}) ){3}(0|-?[1-9]\d{0,9})\n){2}", data):
    sys.exit(43)
_, *sheets = (tuple(map(int, line.split())) for line in data.splitlines())
sheets_are_valid = all(x1 < x2 and y1 < y2 for x1, y1, x2, y2 in sheets)
valid = sheets_are_valid and all(abs(int(word)) <= 10**9 for word in data.split())
sys.exit(42 if valid else 43)
