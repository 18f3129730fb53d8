n = int(input())
t = list(map(int, input().split()))

best = length = 1
for i in range(n - 1):
    length = length + 1 if t[i + 1] >= t[i] else 1
    best = max(best, length)
print(best)
