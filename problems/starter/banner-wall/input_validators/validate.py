"""Exit with 42 if standard input is a valid test, and with 43 if not."""

import re
import sys

data = sys.stdin.buffer.read()
if not re.fullmatch(rb"[1-9]\d{0,5} [1-9]\d{0,11}\n((0|[1-9]\d{0,5}) ){3}[1-9]\d{0,6}\n", data):
    sys.exit(43)
n, s, x, a, b, m = map(int, data.split())
valid = n <= 150_000 and s <= 10**11 and max(x, a, b) < m <= 10**6
sys.exit(42 if valid else 43)
