n = int(input())
t = list(map(int, input().split()))

best = length = 1
for i in range(1, n):
    if t[i] > t[i - 1]:
        length += 1
    else:
        best = max(best, length)
        length = 1
print(best)
