"""Exit with 42 if standard input is a valid test, and with 43 if not."""

import re
import sys

data = sys.stdin.buffer.read()
if not re.fullmatch(rb"[1-9]\d{0,2}\n((0|[1-9]\d{0,6}) (0|[1-9]\d{0,6}) [1-9]\d{0,6}\n)+", data):
    sys.exit(43)
n, *numbers = map(int, data.split())
valid = n <= 400 and len(numbers) == 3 * n and max(numbers) <= 10**6
sys.exit(42 if valid else 43)
