n, k = map(int, input().split())
planks = [int(word) for word in sorted(input().split())]
print(min(planks[i + k - 1] - planks[i] for i in range(n - k + 1)))
