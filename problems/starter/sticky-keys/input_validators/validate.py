"""Exit with 42 if standard input is a valid test, and with 43 if not."""

import re
import sys

data = sys.stdin.buffer.read()
if not re.fullmatch(rb'("[a-z]*"\n){2}', data):
    sys.exit(43)
valid = all(len(line.strip(b'"')) <= 300 for line in data.splitlines())
sys.exit(42 if valid else 43)
