"""Reads the numbers as floats, which lose the last digits."""

width, height, frames, disk = map(float, input().split())

needed = width * height * frames
if needed <= disk:
    print(int(disk - needed))
else:
    print("TOO BIG")
