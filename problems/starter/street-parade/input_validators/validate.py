"""Exit with 42 if standard input is a valid test, and with 43 if not."""

import re
import sys

data = sys.stdin.buffer.read()
if not re.fullmatch(rb"[1-9]\d{0,2} [1-9]\d{0,2}\n(([1-9]\d{0,6} ){3}(0|[1-9]\d{0,9}) [1-9]\d{0,9}\n)+", data):
    sys.exit(43)
(n, m), *streets = (tuple(map(int, line.split())) for line in data.splitlines())
streets_are_valid = all(u != v and max(u, v) <= n and t <= 10**6 and a < b <= 10**9 for u, v, t, a, b in streets)
valid = 2 <= n <= 300 and len(streets) == m <= 600 and streets_are_valid
sys.exit(42 if valid else 43)
