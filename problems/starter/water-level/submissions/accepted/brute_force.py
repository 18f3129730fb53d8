n, volume = map(int, input().split())
tanks = [tuple(map(int, input().split())) for _ in range(n)]

low, high = 0.0, 2e9
for _ in range(70):
    level = (low + high) / 2
    if sum(area * (level - height) for height, area in tanks if height < level) < volume:
        low = level
    else:
        high = level
print(high)
