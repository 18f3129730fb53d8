def join(upper, lower, wire, limit):
    """Each table maps the watts of its top lamp's piece to the least price."""
    cut = wire + min(lower.values())
    joined = {watts: price + cut for watts, price in upper.items()}
    for watts, price in upper.items():
        for more_watts, more_price in lower.items():
            total = watts + more_watts
            if total <= limit and price + more_price < joined.get(total, float("inf")):
                joined[total] = price + more_price
    return joined


n, limit = map(int, input().split())
tables = {lamp: {int(watts): 0} for lamp, watts in enumerate(input().split(), start=1)}
wires = [(lamp, *map(int, input().split())) for lamp in range(2, n + 1)]
for lamp, parent, wire in reversed(wires):
    tables[parent] = join(tables[parent], tables[lamp], wire, limit)
print(min(tables[1].values()))
