from itertools import combinations

n, p = map(int, input().split())
stamps = list(map(int, input().split()))

choices = ((sum(chosen), size) for size in range(1, n + 1) for chosen in combinations(stamps, size))
print(*min((choice for choice in choices if choice[0] >= p), default=[-1]))
