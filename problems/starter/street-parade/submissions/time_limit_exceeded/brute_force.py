"""Goes minute by minute, and sets out along every street that is free."""

n, m = map(int, input().split())
streets = [tuple(map(int, input().split())) for _ in range(m)]
last = max(street[4] for street in streets) + sum(street[2] for street in streets)
streets += [(v, u, t, a, b) for u, v, t, a, b in streets]
reached, arrivals = set(), {0: {1}}
for minute in range(last + 1):
    reached |= arrivals.pop(minute, set())
    if n in reached:
        print(minute)
        break
    for u, v, t, a, b in streets:
        if u in reached and v not in reached and (minute + t <= a or minute >= b):
            arrivals.setdefault(minute + t, set()).add(v)
else:
    print(-1)
