n, v = map(int, input().split())

levels = []
area = 0
for h, a in sorted(tuple(map(int, input().split())) for _ in range(n)):
    area += a
    v += h * a
    levels.append(v / area)
print(round(min(levels), 2))
