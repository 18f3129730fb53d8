"""Exit with 42 if standard input is a valid test, and with 43 if not."""

import re
import sys

match = re.fullmatch(rb"([1-9]\d{0,2})\n((?:[0-2]\d:[0-5]\d [0-2]\d:[0-5]\d\n)+)", sys.stdin.buffer.read())
if not match:
    sys.exit(43)
periods = [line.split() for line in match[2].splitlines()]
valid = int(match[1]) == len(periods) - 1 <= 100
valid = valid and all(start != end and max(start, end) <= b"23:59" for start, end in periods)
sys.exit(42 if valid else 43)
