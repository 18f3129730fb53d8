"""Moves only when that day alone pays for the tow."""

n, fee = map(int, input().split())
earns = [list(map(int, input().split())) for _ in range(2)]
place = total = 0
for day in range(n):
    if earns[1 - place][day] - fee > earns[place][day]:
        place = 1 - place
        total -= fee
    total += earns[place][day]
print(total)
