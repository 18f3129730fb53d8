"""Exit with 42 if standard input is a valid test, and with 43 if not."""

import re
import sys

match = re.fullmatch(rb"([1-9]\d?) ([1-9]\d?)\n", sys.stdin.buffer.read())
if not match:
    sys.exit(43)
valid = int(match[1]) <= 20 and int(match[2]) <= 20
sys.exit(42 if valid else 43)
