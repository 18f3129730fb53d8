from itertools import combinations

n, k = map(int, input().split())
for choice in combinations(map(int, input().split()), k):
    distances = [b - a for a, b in combinations(choice, 2)]
    if len(set(distances)) == len(distances):
        print(*choice)
        break
else:
    print("IMPOSSIBLE")
