a, b = map(int, input().split())
clicks = 0
for reading in range(a, b):
    clicks += sum(old != new for old, new in zip(f"{reading:019}", f"{reading + 1:019}", strict=True))
print(clicks)
