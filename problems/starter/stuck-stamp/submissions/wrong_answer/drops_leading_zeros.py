"""Measures the block after turning it into a number."""

k, m = map(int, input().split())
block = input()

value, shift = int(block) % m, pow(10, len(str(int(block))), m)
remainder = 0
while k > 0:
    if k % 2 == 1:
        remainder = (remainder * shift + value) % m
    value = (value * shift + value) % m
    shift = shift * shift % m
    k //= 2
print(remainder)
