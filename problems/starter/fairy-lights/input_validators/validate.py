"""Exit with 42 if standard input is a valid test, and with 43 if not."""

import re
import sys

data = sys.stdin.buffer.read()
if not re.fullmatch(rb"[1-9]\d{0,2} [1-9]\d?\n[1-9]\d?( [1-9]\d?)+\n([1-9]\d{0,2} [1-9]\d{0,3}\n)+", data):
    sys.exit(43)
(n, limit), watts, *wires = (list(map(int, line.split())) for line in data.splitlines())
wires_are_valid = all(parent < lamp and cost <= 1000 for lamp, (parent, cost) in enumerate(wires, start=2))
valid = len(watts) == len(wires) + 1 == n <= 300 and max(watts) <= limit <= 30 and wires_are_valid
sys.exit(42 if valid else 43)
