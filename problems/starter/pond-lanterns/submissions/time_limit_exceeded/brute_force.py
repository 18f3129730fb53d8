"""Tries every total number of lanterns, from n upwards."""

n, length = map(int, input().split())
places = list(map(int, input().split()))
total = n
while any((place - places[0]) * total % length for place in places):
    total += 1
print(total - n)
