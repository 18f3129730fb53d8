"""Exit with 42 if standard input is a valid test, and with 43 if not."""

import re
import sys

data = sys.stdin.buffer.read()
if not re.fullmatch(rb"([1-9]\d{0,12} ){2}[1-9]\d{0,5}\n", data):
    sys.exit(43)
a, b, k = map(int, data.split())
valid = a <= b <= 10**12 and b - a <= 500_000 and 2 <= k <= 100_000
sys.exit(42 if valid else 43)
