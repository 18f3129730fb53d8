"""Looks at every step of the counter."""

a, b, c = map(int, input().split())
print(sum(bin(~shown & (shown + 1) & c).count("1") for shown in range(a, b)))
