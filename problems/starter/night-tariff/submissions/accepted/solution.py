DAY = 24 * 60


def read_period():
    start, end = (int(time[:2]) * 60 + int(time[3:]) for time in input().split())
    if end < start:
        end += DAY
    return start, end


n = int(input())
cheap_start, cheap_end = read_period()
total = 0
for _ in range(n):
    start, end = read_period()
    for shift in (-DAY, 0, DAY):  # the cheap periods of yesterday, today and tomorrow
        total += max(0, min(end, cheap_end + shift) - max(start, cheap_start + shift))
print(f"{total // 60}:{total % 60:02}")
