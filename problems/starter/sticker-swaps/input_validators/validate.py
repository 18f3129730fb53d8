"""Exit with 42 if standard input is a valid test, and with 43 if not."""

import re
import sys

data = sys.stdin.buffer.read()
if not re.fullmatch(rb'(\[("[a-z]{1,10}"(, ?"[a-z]{1,10}")*)?\]\n){2}', data):
    sys.exit(43)
valid = all(line.count(b",") < 200 for line in data.splitlines())
sys.exit(42 if valid else 43)
