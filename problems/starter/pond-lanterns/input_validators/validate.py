"""Exit with 42 if standard input is a valid test, and with 43 if not."""

import re
import sys

data = sys.stdin.buffer.read()
if not re.fullmatch(rb"[1-9]\d{0,2} [1-9]\d{0,12}\n(0|[1-9]\d{0,11})( [1-9]\d{0,11})*\n", data):
    sys.exit(43)
n, length, *places = map(int, data.split())
valid = len(places) == n <= 100 and places == sorted(set(places)) and places[-1] < length <= 10**12
sys.exit(42 if valid else 43)
