"""Adds one full lap, however many the lorry drives."""

n, m = map(int, input().split())
everywhere = 0
change = [0] * (2 * n)
for _ in range(m):
    start, distance = map(int, input().split())
    laps, rest = divmod(distance, n)
    everywhere += min(laps, 1)
    change[start - 1] += 1
    change[start - 1 + rest] -= 1

bags = [everywhere] * n
running = 0
for place in range(2 * n):
    running += change[place]
    bags[place % n] += running
print(max(bags), bags.count(max(bags)))
