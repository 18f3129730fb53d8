"""Exit with 42 if standard input is a valid test, and with 43 if not."""

import re
import sys

data = sys.stdin.buffer.read()
if not re.fullmatch(rb"[1-9]\d{0,5} [1-9]\d{0,5}\n((0|[1-9]\d{0,5}) ){3}[1-9]\d{0,5}\n", data):
    sys.exit(43)
n, w, x, a, b, m = map(int, data.split())
valid = w <= n <= 150_000 and max(x, a, b) < m <= 200_000
sys.exit(42 if valid else 43)
