"""Connects the satellite even when cables alone are cheaper."""

n = int(input())
farms = [tuple(map(int, input().split())) for _ in range(n)]
link, total = {i: farms[i][2] for i in range(n)}, 0
while link:
    i = min(link, key=link.get)
    total += link.pop(i)
    for j in link:
        link[j] = min(link[j], abs(farms[i][0] - farms[j][0]) + abs(farms[i][1] - farms[j][1]))
print(total)
