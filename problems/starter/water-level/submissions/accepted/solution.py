n, volume = map(int, input().split())
tanks = sorted(tuple(map(int, input().split())) for _ in range(n))

# Over the wet tanks, level * (their area) = volume + the space beneath their floors.
wet_area = beneath_floors = 0
for height, area in tanks:
    if height * wet_area >= volume + beneath_floors:
        break
    wet_area += area
    beneath_floors += height * area
print(f"{(volume + beneath_floors) / wet_area:.9f}")
