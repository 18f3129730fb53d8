rows, columns = map(int, input().split())
names = [f"R{i + 1}" for i in range(rows)] + [f"C{j + 1}" for j in range(columns)]
above = [[] for _ in names]
waits_for = [0] * len(names)
for row in range(rows):
    for column, mark in enumerate(input(), start=rows):
        if mark != "?":
            lower, upper = (column, row) if mark == "-" else (row, column)
            above[lower].append(upper)
            waits_for[upper] += 1

ready = [strip for strip, count in enumerate(waits_for) if count == 0]
order = []
while ready:
    strip = ready.pop()
    order.append(names[strip])
    for upper in above[strip]:
        waits_for[upper] -= 1
        if waits_for[upper] == 0:
            ready.append(upper)
print(" ".join(order) if len(order) == len(names) else "IMPOSSIBLE")
