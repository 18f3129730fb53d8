"""Exit with 42 if standard input is a valid test, and with 43 if not."""

import re
import sys

data = sys.stdin.buffer.read()
if not re.fullmatch(
    rb"[1-9]\d{0,3} [1-9]\d{0,3}\n(0|-?[1-9]\d{0,3})( (0|-?[1-9]\d{0,3}))+\n([1-9]\d{0,3} [1-9]\d{0,3}\n)+", data
):
    sys.exit(43)
(n, m), balances, *cables = (list(map(int, line.split())) for line in data.splitlines())
cables_are_valid = len(cables) == m <= 4000 and all(a != b and max(a, b) <= n for a, b in cables)
valid = len(balances) == n <= 4000 and max(map(abs, balances)) <= 1000 and cables_are_valid
sys.exit(42 if valid else 43)
