"""Leaves out the spaces on the left."""

n, k = map(int, input().split())

for row in range(-n, n + 1):
    line = ""
    for column in range(-n, n + 1):
        distance = abs(row) + abs(column)
        if distance > n:
            line += " "
        elif (n - distance) % k == 0:
            line += "#"
        else:
            line += "."
    print(line.strip())
