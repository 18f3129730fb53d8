"""Exit with 42 if standard input is a valid test, and with 43 if not."""

import re
import sys

match = re.fullmatch(rb"([1-9]\d?) ([1-8])\n((?:0|[1-9]\d?)(?: [1-9]\d?)*)\n", sys.stdin.buffer.read())
if not match:
    sys.exit(43)
n, k, pads = int(match[1]), int(match[2]), list(map(int, match[3].split()))
valid = k <= n == len(pads) <= 30 and pads == sorted(set(pads)) and pads[-1] <= 50
sys.exit(42 if valid else 43)
