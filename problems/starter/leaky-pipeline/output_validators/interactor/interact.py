"""Answer measurements of the pipeline. Exit with 42 if the leaks are then named rightly, and with 43 if not."""

import re
import sys
from pathlib import Path

MOST_MEASUREMENTS = 170


def reject(reason):
    Path(sys.argv[3], "teammessage.txt").write_text(reason)
    sys.exit(43)


def read_words():
    for line in iter(sys.stdin.buffer.readline, b""):
        if words := line.split():
            if words[0] not in (b"?", b"!") or not all(re.fullmatch(rb"\d{1,10}", word) for word in words[1:]):
                reject("A line must have ? or !, and then section numbers, separated by spaces.")
            return words[0], list(map(int, words[1:]))
    return reject("The program ended without an answer.")


n, flow, *numbers = map(int, Path(sys.argv[1]).read_text().split())
losses = dict(zip(numbers[::2], numbers[1::2], strict=True))
print(n, flow, flush=True)
for used in range(MOST_MEASUREMENTS + 1):
    mark, sections = read_words()
    if mark == b"!":
        if sections != sorted(losses):
            reject("These are not the leaking sections in increasing order.")
        sys.exit(42)
    if len(sections) != 1 or not 1 <= sections[0] <= n:
        reject("A measurement must name one section, from 1 to n.")
    if used == MOST_MEASUREMENTS:
        reject(f"The program took more than {MOST_MEASUREMENTS} measurements.")
    print(flow - sum(loss for section, loss in losses.items() if section <= sections[0]), flush=True)
