"""Exit with 42 if standard input is a valid test, and with 43 if not."""

import re
import sys

match = re.fullmatch(rb"([1-9]\d{0,2}) ([1-9]\d{0,2})\n((?:[#E.]+\n)+)", sys.stdin.buffer.read())
if not match:
    sys.exit(43)
rows, columns, plan = int(match[1]), int(match[2]), match[3]
has_its_shape = [len(line) for line in plan.splitlines()] == [columns] * rows
valid = has_its_shape and max(rows, columns) <= 300 and b"E" in plan and b"." in plan
sys.exit(42 if valid else 43)
