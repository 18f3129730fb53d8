"""Exit with 42 if standard input is a valid test, and with 43 if not."""

import re
import sys

data = sys.stdin.buffer.read()
if not re.fullmatch(rb"([1-9]\d{0,3} ){2}[1-9]\d{0,3}\n", data):
    sys.exit(43)
valid = max(map(int, data.split())) <= 1000
sys.exit(42 if valid else 43)
