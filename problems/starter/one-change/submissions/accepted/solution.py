n, m = map(int, input().split())
neighbours = [set() for _ in range(n + 1)]
for _ in range(m):
    u, v = map(int, input().split())
    neighbours[u].add(v)
    neighbours[v].add(u)

two_ferries_away = set()
for change in neighbours[1]:
    two_ferries_away |= neighbours[change]
print(len(two_ferries_away - neighbours[1] - {1}))
