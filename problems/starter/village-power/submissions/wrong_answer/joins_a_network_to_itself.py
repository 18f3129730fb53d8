"""Does not check whether the two houses are in one network already."""


def find(house):
    while parent[house] != house:
        parent[house] = parent[parent[house]]
        house = parent[house]
    return house


def lit_in(root):
    return size[root] if balance[root] >= 0 else 0


n, m = map(int, input().split())
balance = list(map(int, input().split()))
parent, size = list(range(n)), [1] * n

lit = sum(lit_in(house) for house in range(n))
best, when = lit, 0
for laid in range(1, m + 1):
    a, b = (find(int(word) - 1) for word in input().split())
    if size[a] < size[b]:
        a, b = b, a
    lit -= lit_in(a) + lit_in(b)
    parent[b] = a
    size[a] += size[b]
    balance[a] += balance[b]
    lit += lit_in(a)
    if lit > best:
        best, when = lit, laid
print(best, when)
