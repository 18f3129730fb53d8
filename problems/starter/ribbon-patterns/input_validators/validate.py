"""Exit with 42 if standard input is a valid test, and with 43 if not."""

import re
import sys

data = sys.stdin.buffer.read()
if not re.fullmatch(rb"[a-z]+\n", data):
    sys.exit(43)
valid = len(data) - 1 <= 50_000
sys.exit(42 if valid else 43)
