"""Divides the geometric sum by an inverse that is right only for a prime m."""

k, m = map(int, input().split())
block = input()
shift = 10 ** len(block)
inverse = pow(shift - 1, max(m - 2, 0), m)
print(int(block) * (pow(shift, k, m) - 1) * inverse % m)
