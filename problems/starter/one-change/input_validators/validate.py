"""Exit with 42 if standard input is a valid test, and with 43 if not."""

import re
import sys

data = sys.stdin.buffer.read()
if not re.fullmatch(rb"[1-9]\d{0,2} [1-9]\d{0,3}\n([1-9]\d{0,2} [1-9]\d{0,2}\n)+", data):
    sys.exit(43)
(n, m), *ferries = (tuple(map(int, line.split())) for line in data.splitlines())
valid = 2 <= n <= 500 and len(ferries) == m <= 1000 and all(u != v and max(u, v) <= n for u, v in ferries)
sys.exit(42 if valid else 43)
