"""Exit with 42 if standard input is a valid test, and with 43 if not."""

import re
import sys

match = re.fullmatch(rb"([1-9]\d{0,4}) ([1-9]\d?) ([1-9]\d{0,4})\n([a-z]+)\n", sys.stdin.buffer.read())
if not match:
    sys.exit(43)
n, k, m = map(int, match.groups()[:3])
valid = m <= n == len(match[4]) <= 70_000 and k <= 26
sys.exit(42 if valid else 43)
