"""Exit with 42 if standard input is a valid test, and with 43 if not."""

import re
import sys

data = sys.stdin.buffer.read()
if not re.fullmatch(rb"([1-9]\d{0,4} (0|[1-9]\d{0,4})\n)+", data):
    sys.exit(43)
(n, m), *potters = (tuple(map(int, line.split())) for line in data.splitlines())
valid = len(potters) == n <= 3000 and 1 <= m <= 60_000 and max(map(max, potters)) <= 1000
sys.exit(42 if valid else 43)
