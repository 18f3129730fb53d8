"""Drops a digit by float division, which rounds long numbers."""

a, b = map(int, input().split())

clicks = 0
while b > 0:
    clicks += b - a
    a = int(a / 10)
    b = int(b / 10)
print(clicks)
