"""Exit with 42 if standard input is a valid test, and with 43 if not."""

import re
import sys

data = sys.stdin.buffer.read()
if not re.fullmatch(
    rb"[1-9]\d{0,2} [1-9]\d{0,2}\n((0|[1-9]\d{0,2}) )*(0|[1-9]\d{0,2})\n[1-9]\d{0,2}( [1-9]\d{0,2})*\n", data
):
    sys.exit(43)
(n, k), parents, needed = (list(map(int, line.split())) for line in data.splitlines())
reached = [0]
for outer in reached:
    reached += [box for box, parent in enumerate(parents, 1) if parent == outer]
is_a_tree = len(parents) == len(reached) - 1 == n <= 800 and parents.count(0) == 1
valid = is_a_tree and len(needed) == len(set(needed)) == k and max(needed) <= n
sys.exit(42 if valid else 43)
