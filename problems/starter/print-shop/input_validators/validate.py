"""Exit with 42 if standard input is a valid test, and with 43 if not."""

import re
import sys

data = sys.stdin.buffer.read()
if not re.fullmatch(rb"[1-9]\d{0,3} [1-9]\d{0,12}\n((0|[1-9]\d{0,9}) [1-9]\d{0,6}\n)+", data):
    sys.exit(43)
(n, k), *printers = (tuple(map(int, line.split())) for line in data.splitlines())
valid = len(printers) == n <= 1000 and k <= 10**12 and all(w <= 10**9 and t <= 10**6 for w, t in printers)
sys.exit(42 if valid else 43)
