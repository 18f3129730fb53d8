"""Exit with 42 if standard input is a valid test, and with 43 if not."""

import re
import sys

data = sys.stdin.buffer.read()
if not re.fullmatch(rb"[1-9]\d{0,3} [1-9]\d{0,4} (\d|10)\n([1-9]\d{0,3} [1-9]\d{0,3} [1-9]\d{0,5}\n)+", data):
    sys.exit(43)
(n, m, _), *roads = (tuple(map(int, line.split())) for line in data.splitlines())
roads_are_valid = all(u != v and max(u, v) <= n and toll <= 100_000 for u, v, toll in roads)
valid = 2 <= n <= 5000 and len(roads) == m <= 10_000 and roads_are_valid
sys.exit(42 if valid else 43)
