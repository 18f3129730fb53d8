"""Exit with 42 if standard input is a valid test, and with 43 if not."""

import re
import sys

match = re.fullmatch(
    rb"([1-9]\d{0,2})\n((?:[a-z]{1,10} (?:0|[1-9]\d{0,9}) (?:0|[1-9]\d{0,9})\n)+)", sys.stdin.buffer.read()
)
if not match:
    sys.exit(43)
rows = [line.split() for line in match[2].splitlines()]
valid = int(match[1]) == len(rows) == len({row[0] for row in rows}) <= 200
valid = valid and all(int(sprouted) <= int(sown) <= 10**9 for _, sprouted, sown in rows)
sys.exit(42 if valid else 43)
