"""Takes a film that just fills the disk for too big."""

width, height, frames, disk = map(int, input().split())

needed = width * height * frames
if needed < disk:
    print(disk - needed)
else:
    print("TOO BIG")
