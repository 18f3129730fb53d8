n, m = map(int, input().split())
everywhere = 0
# Two laps laid end to end, so that no range has to wrap.
change = [0] * (2 * n)
for _ in range(m):
    start, distance = map(int, input().split())
    laps, rest = divmod(distance, n)
    everywhere += laps
    change[start - 1] += 1
    change[start - 1 + rest] -= 1

bags = [everywhere] * n
running = 0
for place in range(2 * n):
    running += change[place]
    bags[place % n] += running
print(max(bags), bags.count(max(bags)))
