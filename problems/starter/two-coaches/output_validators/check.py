"""Accept any seating that meets every request."""

import re
import sys
from pathlib import Path


def reject(reason):
    Path(sys.argv[3], "teammessage.txt").write_text(reason)
    sys.exit(43)


first, *requests = Path(sys.argv[1]).read_text().splitlines()
n = int(first.split()[0])
seats = sys.stdin.buffer.read().strip().upper()
if seats == b"IMPOSSIBLE":
    if Path(sys.argv[2]).read_text().strip() != "IMPOSSIBLE":
        reject("There is a seating that meets every request.")
    sys.exit(42)
if len(seats) != n or not re.fullmatch(rb"[AB]+", seats):
    reject(f"Print one word of {n} letters, each A or B, or print IMPOSSIBLE.")
for u, v, word in map(str.split, requests):
    if (seats[int(u) - 1] != seats[int(v) - 1]) != (word == "apart"):
        reject(f"Members {u} and {v} must travel {word}.")
sys.exit(42)
