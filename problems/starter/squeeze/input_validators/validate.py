"""Exit with 42 if standard input is a valid test, and with 43 if not."""

import re
import sys

valid = re.fullmatch(rb"[a-z]{1,1000}\n", sys.stdin.buffer.read())
sys.exit(42 if valid else 43)
