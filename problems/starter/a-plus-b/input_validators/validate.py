"""Exit with 42 if standard input is a valid test, and with 43 if not."""

import re
import sys

match = re.fullmatch(rb"(0|-?[1-9]\d{0,9}) (0|-?[1-9]\d{0,9})\n", sys.stdin.buffer.read())
valid = match and all(abs(int(number)) <= 10**9 for number in match.groups())
sys.exit(42 if valid else 43)
