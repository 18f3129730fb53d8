"""Answer questions about the cave, and accept any best chamber.

A test has n, and then a line "u v length" for each tunnel.
"""

import re
import sys
from pathlib import Path


def reject(reason):
    Path(sys.argv[3], "teammessage.txt").write_text(reason)
    sys.exit(43)


def distances_from(start):
    distances, stack = {start: 0}, [start]
    while stack:
        chamber = stack.pop()
        for other, length in tunnels[chamber]:
            if other not in distances:
                distances[other] = distances[chamber] + length
                stack.append(other)
    return distances


(n,), *lines = (tuple(map(int, line.split())) for line in Path(sys.argv[1]).read_text().splitlines())
tunnels = {chamber: [] for chamber in range(1, n + 1)}
for u, v, length in lines:
    tunnels[u].append((v, length))
    tunnels[v].append((u, length))
distance = {chamber: distances_from(chamber) for chamber in tunnels}
farthest = {chamber: max(distance[chamber].values()) for chamber in tunnels}

print(n, flush=True)
asked = 0
while line := sys.stdin.buffer.readline(1000):
    if not line.strip():
        continue
    if not re.fullmatch(rb"\?\s*\d+\s+\d+|!\s*\d+", line.strip()):
        reject('Each line must be "? u v" or "! v".')
    chambers = [int(word) for word in line.strip()[1:].split()]
    if not all(chamber in tunnels for chamber in chambers):
        reject(f"The chambers are numbered from 1 to {n}.")
    if len(chambers) == 1:
        if farthest[chambers[0]] > min(farthest.values()):
            reject("Another chamber is a better place for the post.")
        sys.exit(42)
    asked += 1
    if asked > 3 * n:
        reject(f"You may ask at most {3 * n} questions.")
    print(distance[chambers[0]][chambers[1]], flush=True)
reject("The program ended without an answer.")
