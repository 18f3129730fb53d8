"""Reads the long number digit by digit."""

k, m = map(int, input().split())
block = input()
remainder = 0
for _ in range(k):
    for digit in block:
        remainder = (remainder * 10 + int(digit)) % m
print(remainder)
