"""Works up from the leaves, and cuts a wire only when it must."""

n, limit = map(int, input().split())
load = [0, *map(int, input().split())]
wires = [(lamp, *map(int, input().split())) for lamp in range(2, n + 1)]
total = 0
for lamp, parent, cost in reversed(wires):
    if load[lamp] + load[parent] <= limit:
        load[parent] += load[lamp]
    else:
        total += cost
print(total)
