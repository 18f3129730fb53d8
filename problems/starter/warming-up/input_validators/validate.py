"""Exit with 42 if standard input is a valid test, and with 43 if not."""

import re
import sys

match = re.fullmatch(rb"([1-9]\d{0,3})\n((?:0|-?[1-9]\d?)(?: (?:0|-?[1-9]\d?))*)\n", sys.stdin.buffer.read())
if not match:
    sys.exit(43)
temperatures = list(map(int, match[2].split()))
valid = len(temperatures) == int(match[1]) <= 1000 and all(abs(t) <= 50 for t in temperatures)
sys.exit(42 if valid else 43)
