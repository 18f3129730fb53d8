"""Exit with 42 if standard input is a valid test, and with 43 if not."""

import re
import sys

data = sys.stdin.buffer.read()
if not re.fullmatch(rb"[1-9]\d{0,2}\n((0|[1-9]\d{0,9}) (0|[1-9]\d{0,9})\n){4,200}", data):
    sys.exit(43)
(n,), *corners = (tuple(map(int, line.split())) for line in data.splitlines())
# In a strictly convex polygon, all other corners lie on the same side of every edge.
turns = [
    (bx - ax) * (y - ay) - (by - ay) * (x - ax)
    for i, ((ax, ay), (bx, by)) in enumerate(zip(corners, corners[1:] + corners[:1], strict=True))
    for x, y in (corners * 2)[i + 2 : i + len(corners)]
]
valid = len(corners) == n and max(map(max, corners)) <= 10**9 and (min(turns) > 0 or max(turns) < 0)
sys.exit(42 if valid else 43)
