width, height, frames, disk = map(int, input().split())

needed = width * height * frames  # up to 10**27, which Python's integers hold exactly
if needed <= disk:
    print(disk - needed)
else:
    print("TOO BIG")
