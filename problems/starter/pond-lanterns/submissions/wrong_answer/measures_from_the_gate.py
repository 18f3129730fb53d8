"""Assumes that a lantern must stand at the gate."""

from math import gcd

n, length = map(int, input().split())
places = list(map(int, input().split()))

gap = length
for place in places:
    gap = gcd(gap, place)
print(length // gap - n)
