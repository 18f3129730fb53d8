n, m, k = map(int, input().split())
roads = [tuple(map(int, input().split())) for _ in range(m)]
roads += [(b, a, t) for a, b, t in roads]

NEVER = 10**18
cost = [[NEVER] * (k + 1) for _ in range(n + 1)]
cost[1] = [0] * (k + 1)
for _ in range(n - 1):
    for a, b, t in roads:
        for used in range(k + 1):
            cost[b][used] = min(cost[b][used], cost[a][used] + t)
            if used > 0:
                cost[b][used] = min(cost[b][used], cost[a][used - 1] + t // 2)
print(cost[n][k] if cost[n][k] < NEVER else -1)
