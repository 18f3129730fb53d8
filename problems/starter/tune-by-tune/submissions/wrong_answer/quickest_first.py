"""Always learns the tune that is quickest now."""

n = int(input())
left = dict(enumerate(map(int, input().split())))
s = [list(map(int, input().split())) for _ in range(n)]
total = 0
while left:
    i = min(left, key=left.get)
    total += max(1, left.pop(i))
    for j in left:
        left[j] -= s[i][j]
print(total)
