"""Accept any trail that fits, or "impossible" where the answer says so."""

import sys
from itertools import accumulate
from pathlib import Path


def fault_of(words):
    n, h, p = map(int, Path(sys.argv[1]).read_text().split())
    if len(words) != 1:
        return "Print exactly one word."
    trail = words[0].upper()
    if trail == b"IMPOSSIBLE":
        return "" if Path(sys.argv[2]).read_text().strip() == "impossible" else "There is such a trail."
    if len(trail) != n or trail.strip(b"UD"):
        return f"A trail must have {n} letters, each U or D."
    heights = list(accumulate(1 if step == ord("U") else -1 for step in trail))
    if min(heights) < 0 or heights[-1] != 0:
        return "The trail must end at height 0, and never go below it."
    if max(heights) != h:
        return f"The greatest height is {max(heights)}, not {h}."
    if trail.count(b"UD") != p:
        return f"The number of summits is {trail.count(b'UD')}, not {p}."
    return ""


if fault := fault_of(sys.stdin.buffer.read().split()):
    Path(sys.argv[3], "teammessage.txt").write_text(fault)
    sys.exit(43)
sys.exit(42)
