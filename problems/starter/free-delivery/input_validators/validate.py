"""Exit with 42 if standard input is a valid test, and with 43 if not."""

import re
import sys

match = re.fullmatch(rb"([1-9]\d{0,3}) ([1-9]\d{0,3}) ([1-9]\d{0,3})\n", sys.stdin.buffer.read())
if not match:
    sys.exit(43)
valid = max(map(int, match.groups())) <= 1000
sys.exit(42 if valid else 43)
