"""Exit with 42 if standard input is a valid test, and with 43 if not."""

import re
import sys

data = sys.stdin.buffer.read()
if not re.fullmatch(rb"[1-9]\d{0,3} [1-9]\d{0,9}\n((0|[1-9]\d{0,4}) [1-9]\d{0,3}\n)+", data):
    sys.exit(43)
(n, volume), *tanks = (tuple(map(int, line.split())) for line in data.splitlines())
valid = len(tanks) == n <= 1000 and volume <= 10**9 and all(h <= 10_000 and a <= 1000 for h, a in tanks)
sys.exit(42 if valid else 43)
