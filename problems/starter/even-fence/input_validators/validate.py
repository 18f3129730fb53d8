"""Exit with 42 if standard input is a valid test, and with 43 if not."""

import re
import sys

match = re.fullmatch(rb"([1-9]\d{0,3}) ([1-9]\d{0,3})\n([1-9]\d{0,6}(?: [1-9]\d{0,6})*)\n", sys.stdin.buffer.read())
if not match:
    sys.exit(43)
n, k, lengths = int(match[1]), int(match[2]), list(map(int, match[3].split()))
valid = k <= n == len(lengths) <= 1000 and max(lengths) <= 10**6
sys.exit(42 if valid else 43)
