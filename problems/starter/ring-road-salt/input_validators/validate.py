"""Exit with 42 if standard input is a valid test, and with 43 if not."""

import re
import sys

data = sys.stdin.buffer.read()
if not re.fullmatch(rb"([1-9]\d{0,9} [1-9]\d{0,9}\n)+", data):
    sys.exit(43)
(n, m), *trips = (tuple(map(int, line.split())) for line in data.splitlines())
valid = n <= 100_000 and len(trips) == m <= 1000 and all(s <= n and d <= 10**9 for s, d in trips)
sys.exit(42 if valid else 43)
