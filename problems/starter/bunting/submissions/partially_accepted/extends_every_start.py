"""Extends a piece from every start, which is too slow for the last subtask."""

n, k, m = map(int, input().split())
flags = input()
pieces = 0
for start in range(n):
    counts = {}
    for flag in flags[start:]:
        counts[flag] = counts.get(flag, 0) + 1
        if counts[flag] > m:
            break
        pieces += len(counts) >= k
print(pieces)
