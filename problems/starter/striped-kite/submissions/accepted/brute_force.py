n, k = map(int, input().split())
canvas = [[" "] * (2 * n + 1) for _ in range(2 * n + 1)]
stripes = range(n, -1, -k)
for ring in range(n + 1):
    for up in range(ring + 1):
        for row in (n - up, n + up):
            for column in (n - (ring - up), n + (ring - up)):
                canvas[row][column] = "#" if ring in stripes else "."
for line in canvas:
    print("".join(line).rstrip())
