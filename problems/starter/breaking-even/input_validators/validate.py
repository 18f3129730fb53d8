"""Exit with 42 if standard input is a valid test, and with 43 if not."""

import re
import sys

match = re.fullmatch(rb"([1-9]\d{0,5})\n([WLD]+)\n", sys.stdin.buffer.read())
valid = match and len(match[2]) == int(match[1]) <= 200_000
sys.exit(42 if valid else 43)
