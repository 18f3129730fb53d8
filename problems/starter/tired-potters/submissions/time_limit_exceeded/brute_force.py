"""Looks at every potter for every pot."""

n, m = map(int, input().split())
potters = [list(map(int, input().split())) for _ in range(n)]
free = [0] * n
for _ in range(m):
    best = 0
    for number in range(n):
        if free[number] < free[best]:
            best = number
    free[best] += potters[best][0]
    potters[best][0] += potters[best][1]
print(max(free))
