"""Exit with 42 if standard input is a valid test, and with 43 if not."""

import re
import sys

match = re.fullmatch(rb"([1-9]\d{0,9}) ([1-9]\d{0,9})\n((?:[1-9]\d{0,9} [1-9]\d{0,9}\n){1,5})", sys.stdin.buffer.read())
if not match:
    sys.exit(43)
n, f, numbers = int(match[1]), int(match[2]), list(map(int, match[3].split()))
sections, losses = numbers[::2], numbers[1::2]
valid = sections == sorted(set(sections)) and sections[-1] <= n <= 10**9 and sum(losses) <= f <= 10**9
sys.exit(42 if valid else 43)
