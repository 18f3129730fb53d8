n, p = map(int, input().split())

ways = {0: 0}
for stamp in map(int, input().split()):
    for total, count in list(ways.items()):
        if total < p and total + stamp not in ways:
            ways[total + stamp] = count + 1
enough = [way for way in ways.items() if way[0] >= p]
print(*min(enough, default=[-1]))
