"""Pays for delivery even when stickers are cheaper."""

p, d, f = map(int, input().split())
if p >= f:
    print(p)
else:
    print(p + d)
