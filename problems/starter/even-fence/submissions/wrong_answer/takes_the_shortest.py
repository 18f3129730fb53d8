n, k = map(int, input().split())
planks = sorted(map(int, input().split()))
print(planks[k - 1] - planks[0])
