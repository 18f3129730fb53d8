"""Pays only the threshold when the goods cost more than that."""

p, d, f = map(int, input().split())
print(min(p + d, f))
