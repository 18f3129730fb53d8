from math import gcd

n, length = map(int, input().split())
places = list(map(int, input().split()))

# The gap must divide the whole loop, and the distance between any two lanterns.
gap = length
for place in places:
    gap = gcd(gap, place - places[0])
print(length // gap - n)
