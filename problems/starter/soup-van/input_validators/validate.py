"""Exit with 42 if standard input is a valid test, and with 43 if not."""

import re
import sys

data = sys.stdin.buffer.read()
if not re.fullmatch(rb"[1-9]\d{0,3} (0|[1-9]\d{0,3})\n(((0|[1-9]\d{0,3}) )*(0|[1-9]\d{0,3})\n){2}", data):
    sys.exit(43)
(n, fee), market, harbour = (list(map(int, line.split())) for line in data.splitlines())
valid = len(market) == len(harbour) == n and max(n, fee, *market, *harbour) <= 1000
sys.exit(42 if valid else 43)
