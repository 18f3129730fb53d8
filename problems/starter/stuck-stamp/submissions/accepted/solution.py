k, m = map(int, input().split())
block = input()

# Stamping a run of blocks after a number x turns it into x * shift + value.
value, shift = int(block) % m, pow(10, len(block), m)
remainder = 0
while k > 0:
    if k % 2 == 1:
        remainder = (remainder * shift + value) % m
    # Double the length of the run.
    value = (value * shift + value) % m
    shift = shift * shift % m
    k //= 2
print(remainder)
