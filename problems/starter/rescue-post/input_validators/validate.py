"""Exit with 42 if standard input is a valid test, and with 43 if not."""

import re
import sys

data = sys.stdin.buffer.read()
if not re.fullmatch(rb"[1-9]\d{0,2}\n([1-9]\d{0,2} [1-9]\d{0,2} [1-9]\d{0,3}\n)+", data):
    sys.exit(43)
(n,), *tunnels = (tuple(map(int, line.split())) for line in data.splitlines())
reached = {1}
for _ in range(n):
    reached |= {end for u, v, _ in tunnels if u in reached or v in reached for end in (u, v)}
is_a_tree = len(tunnels) == n - 1 and reached == set(range(1, n + 1))
valid = 2 <= n <= 100 and is_a_tree and all(length <= 1000 for _, _, length in tunnels)
sys.exit(42 if valid else 43)
