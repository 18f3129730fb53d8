"""Exit with 42 if standard input is a valid test, and with 43 if not."""

import re
import sys

match = re.fullmatch(
    rb"([1-9]\d{0,2}) ([1-9]\d{0,9}) ([1-9]\d{0,9})\n((?:(?:0|[1-9]\d{0,9}) [1-9]\d{0,9}\n)+)", sys.stdin.buffer.read()
)
if not match:
    sys.exit(43)
n, t, r = map(int, match.groups()[:3])
requests = [tuple(map(int, line.split())) for line in match[4].splitlines()]
valid = n == len(requests) <= 300 and r <= t <= 10**9 and all(s < e <= t for s, e in requests)
sys.exit(42 if valid else 43)
