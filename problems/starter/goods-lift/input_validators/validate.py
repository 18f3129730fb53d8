"""Exit with 42 if standard input is a valid test, and with 43 if not."""

import re
import sys

match = re.fullmatch(
    rb"([1-9]\d{0,2}) ([1-9]\d{0,2}) (0|[1-9]\d{0,9})\n((?:(?:0|[1-9]\d{0,9}) [1-9]\d{0,3}\n)+)",
    sys.stdin.buffer.read(),
)
if not match:
    sys.exit(43)
n, c, w = map(int, match.groups()[:3])
numbers = list(map(int, match[4].split()))
times, floors = numbers[::2], numbers[1::2]
valid = n == len(times) <= 300 and c <= 300 and max(w, *times) <= 10**9
valid = valid and times == sorted(times) and max(floors) <= 1000
sys.exit(42 if valid else 43)
