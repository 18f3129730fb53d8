def before(a, b):
    g1, s1, g2, s2 = map(int, a[1:] + b[1:])
    if (s1 == 0) != (s2 == 0):
        return s2 == 0
    if g1 * s2 != g2 * s1:
        return g1 * s2 > g2 * s1
    if s1 != s2:
        return s1 > s2
    return a[0] < b[0]


rows = [input().split() for _ in range(int(input()))]
names = {sum(before(other, row) for other in rows): row[0] for row in rows}
for place in range(len(rows)):
    print(names[place])
