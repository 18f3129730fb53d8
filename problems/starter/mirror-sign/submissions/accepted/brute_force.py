"""Tries every pair of letters that could stand in two opposite places."""

PAIRS = ["ii", "ll", "oo", "vv", "ww", "xx", "bd", "db", "pq", "qp"]

word = input()
changes = 0
for first in range((len(word) + 1) // 2):
    last = len(word) - 1 - first
    if first == last:
        changes += min(word[first] != a for a, b in PAIRS if a == b)
    else:
        changes += min((word[first] != a) + (word[last] != b) for a, b in PAIRS)
print(changes)
