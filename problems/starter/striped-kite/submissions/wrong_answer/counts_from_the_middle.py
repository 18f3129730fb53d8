"""Counts the stripes from the middle instead of the rim."""

n, k = map(int, input().split())

for row in range(-n, n + 1):
    line = ""
    for column in range(-n, n + 1):
        distance = abs(row) + abs(column)
        if distance > n:
            line += " "
        elif distance % k == 0:
            line += "#"
        else:
            line += "."
    print(line.rstrip())
