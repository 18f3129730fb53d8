"""Exit with 42 if standard input is a valid test, and with 43 if not."""

import re
import sys

data = sys.stdin.buffer.read()
if not re.fullmatch(rb"[1-9]\d{0,18} [1-9]\d{0,9}\n\d{1,50}\n", data):
    sys.exit(43)
k, m, _ = map(int, data.split())
valid = k <= 10**18 and m <= 10**9
sys.exit(42 if valid else 43)
