n, v = map(int, input().split())
tanks = [tuple(map(int, input().split())) for _ in range(n)]
print((v + sum(h * a for h, a in tanks)) / sum(a for h, a in tanks))
