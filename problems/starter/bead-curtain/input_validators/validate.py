"""Exit with 42 if standard input is a valid test, and with 43 if not."""

import re
import sys

match = re.fullmatch(rb"(0|[1-9]\d?)\n([1-9]\d{0,15})\n([1-9]\d{0,15})\n", sys.stdin.buffer.read())
if not match:
    sys.exit(43)
level, first, last = map(int, match.groups())
valid = level <= 50 and first <= last <= 3 * 2**level - level - 2
sys.exit(42 if valid else 43)
