n, t, r = map(int, input().split())
requests = sorted(tuple(map(int, input().split())) for _ in range(n))
best = 0
for mask in range(1 << n):
    plan = [(0, 0), *(requests[i] for i in range(n) if mask >> i & 1), (t, t)]
    gaps = [plan[i + 1][0] - plan[i][1] for i in range(len(plan) - 1)]
    if min(gaps) >= 0 and max(gaps) >= r:
        best = max(best, len(plan) - 2)
print(best)
