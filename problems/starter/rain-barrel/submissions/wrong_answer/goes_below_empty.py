"""Takes a whole bucket from a barrel that holds less."""

nights, capacity, bucket = map(int, input().split())

water = 0
spilled = 0
for _ in range(nights):
    water += int(input())
    if water > capacity:
        spilled += water - capacity
        water = capacity
    water = water - bucket
print(spilled)
