n, k = map(int, input().split())
planks = sorted(map(int, input().split()))

best = planks[-1] - planks[0]
for i in range(n - k):
    best = min(best, planks[i + k - 1] - planks[i])
print(best)
