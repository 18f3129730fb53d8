"""Exit with 42 if standard input is a valid test, and with 43 if not."""

import re
import sys

match = re.fullmatch(
    rb"([1-9]\d{0,2}) ([1-9]\d{0,3}) ([1-9]\d{0,3})\n((?:(?:0|[1-9]\d{0,3})\n)+)", sys.stdin.buffer.read()
)
if not match:
    sys.exit(43)
n, c, b, rain = int(match[1]), int(match[2]), int(match[3]), list(map(int, match[4].split()))
valid = n == len(rain) <= 100 and max(c, b, *rain) <= 1000
sys.exit(42 if valid else 43)
