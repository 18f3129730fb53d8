"""Finds all networks afresh after every cable."""

n, m = map(int, input().split())
balance = list(map(int, input().split()))
neighbours = [[] for _ in range(n)]
history = []
for laid in range(m + 1):
    if laid:
        a, b = (int(word) - 1 for word in input().split())
        neighbours[a].append(b)
        neighbours[b].append(a)
    seen, lit = set(), 0
    for start in range(n):
        if start not in seen:
            seen.add(start)
            network = [start]
            for house in network:
                fresh = set(neighbours[house]) - seen
                seen |= fresh
                network.extend(fresh)
            if sum(balance[house] for house in network) >= 0:
                lit += len(network)
    history.append(lit)
print(max(history), history.index(max(history)))
