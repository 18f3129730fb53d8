"""Exit with 42 if standard input is a valid test, and with 43 if not."""

import re
import sys

data = sys.stdin.buffer.read()
if not re.fullmatch(rb"[1-9]\d{0,5} [1-9]\d{0,3} (0|[1-9]\d{0,3})\n((0|[1-9]\d{0,8}) )*(0|[1-9]\d{0,8})\n", data):
    sys.exit(43)
n, k, growth, *heights = map(int, data.split())
valid = len(heights) == k <= n <= 100_000 and k <= 1000 and growth <= 1000
sys.exit(42 if valid else 43)
