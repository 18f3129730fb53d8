"""Prices each satellite link at both of its dishes."""

n = int(input())
farms = [tuple(map(int, input().split())) for _ in range(n)]
link, total = {i: 10**9 if i else 0 for i in range(n)}, 0
while link:
    i = min(link, key=link.get)
    total += link.pop(i)
    x, y, d = farms[i]
    for j in link:
        link[j] = min(link[j], abs(x - farms[j][0]) + abs(y - farms[j][1]), d + farms[j][2])
print(total)
