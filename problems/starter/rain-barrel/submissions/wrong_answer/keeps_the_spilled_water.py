"""Counts the spill but leaves it in the barrel."""

nights, capacity, bucket = map(int, input().split())

water = 0
spilled = 0
for _ in range(nights):
    water += int(input())
    if water > capacity:
        spilled += water - capacity
    water = max(water - bucket, 0)
print(spilled)
