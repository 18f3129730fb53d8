"""Counts as if the meter had started at zero."""

a, b = map(int, input().split())

a, b = 0, b - a
clicks = 0
while b > 0:
    clicks += b - a
    a //= 10
    b //= 10
print(clicks)
