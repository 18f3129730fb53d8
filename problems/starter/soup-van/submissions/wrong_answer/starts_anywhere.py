"""Lets the van start at the harbour for nothing."""

n, fee = map(int, input().split())
earns = [list(map(int, input().split())) for _ in range(2)]
x = y = 0
for a, b in zip(*earns, strict=True):
    x, y = max(x, y - fee) + a, max(y, x - fee) + b
print(max(x, y))
