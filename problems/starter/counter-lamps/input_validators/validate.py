"""Exit with 42 if standard input is a valid test, and with 43 if not."""

import re
import sys

data = sys.stdin.buffer.read()
if not re.fullmatch(rb"((0|[1-9]\d{0,18}) ){2}(0|[1-9]\d{0,18})\n", data):
    sys.exit(43)
a, b, c = map(int, data.split())
valid = a <= b <= 10**18 and c <= 10**18
sys.exit(42 if valid else 43)
