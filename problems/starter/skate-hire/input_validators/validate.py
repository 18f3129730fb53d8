"""Exit with 42 if standard input is a valid test, and with 43 if not."""

import re
import sys

match = re.fullmatch(
    rb"([1-9]\d{0,2}) ([1-9]\d{0,2}) ([1-9]\d{0,2})\n((?:\d\d(?: \d\d)*\n){3})", sys.stdin.buffer.read()
)
if not match:
    sys.exit(43)
lengths, lines = list(map(int, match.groups()[:3])), match[4].splitlines()
valid = lengths == [len(line.split()) for line in lines] and max(lengths) <= 500
valid = valid and all(20 <= int(size) <= 50 for size in match[4].split())
sys.exit(42 if valid else 43)
