"""Exit with 42 if standard input is a valid test, and with 43 if not."""

import re
import sys

match = re.fullmatch(rb"([1-9]\d{0,2}) ([1-9]\d{0,4})\n([1-9]\d{0,4}(?: [1-9]\d{0,4})*)\n", sys.stdin.buffer.read())
if not match:
    sys.exit(43)
stamps = list(map(int, match[3].split()))
valid = len(stamps) == int(match[1]) <= 100 and max(int(match[2]), *stamps) <= 10_000
sys.exit(42 if valid else 43)
