"""Exit with 42 if standard input is a valid test, and with 43 if not."""

import re
import sys

data = sys.stdin.buffer.read()
if not re.fullmatch(rb"[1-9]\d{0,18} [1-5]\n[2-6]( [2-6])*\n", data):
    sys.exit(43)
n, k, *divisors = map(int, data.split())
valid = n <= 10**18 and len(divisors) == k and divisors == sorted(set(divisors))
sys.exit(42 if valid else 43)
