"""Exit with 42 if the output is a valid choice of pads, or rightly says that there is none, and with 43 if not."""

import re
import sys
from itertools import combinations
from pathlib import Path


def fault_of(words):
    _, k, *pads = map(int, Path(sys.argv[1]).read_text().split())
    if [word.upper() for word in words] == [b"IMPOSSIBLE"]:
        return "" if Path(sys.argv[2]).read_text().split() == ["IMPOSSIBLE"] else "There is a valid choice of pads."
    if len(words) != k or not all(re.fullmatch(rb"\d{1,9}", word) for word in words):
        return "Print the positions of k pads, or IMPOSSIBLE."
    chosen = set(map(int, words))
    if len(chosen) != k or not chosen <= set(pads):
        return "Each dish must stand on a pad of its own."
    distances = [abs(a - b) for a, b in combinations(chosen, 2)]
    return "" if len(set(distances)) == len(distances) else "Two pairs of dishes are the same distance apart."


if fault := fault_of(sys.stdin.buffer.read().split()):
    Path(sys.argv[3], "teammessage.txt").write_text(fault)
    sys.exit(43)
sys.exit(42)
