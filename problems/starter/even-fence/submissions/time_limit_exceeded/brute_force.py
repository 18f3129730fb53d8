from itertools import combinations

n, k = map(int, input().split())
planks = list(map(int, input().split()))
print(min(max(fence) - min(fence) for fence in combinations(planks, k)))
