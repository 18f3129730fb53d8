"""Drops one flag where several must go."""

from collections import Counter

n, k, m = map(int, input().split())
flags = input()

earliest = too_late = 0
from_earliest, from_too_late = Counter(), Counter()
pieces = 0
for flag in flags:
    from_earliest[flag] += 1
    if from_earliest[flag] > m:
        from_earliest[flags[earliest]] -= 1
        earliest += 1

    from_too_late[flag] += 1
    while len(from_too_late) >= k:
        leaving = flags[too_late]
        from_too_late[leaving] -= 1
        if from_too_late[leaving] == 0:
            del from_too_late[leaving]
        too_late += 1

    pieces += max(0, too_late - earliest)
print(pieces)
