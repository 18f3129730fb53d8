n, k = map(int, input().split())
printers = [tuple(map(int, input().split())) for _ in range(n)]

left, right = 1, 10**18
while left <= right:
    time = (left + right) // 2
    if sum(max(0, time - w) // t for w, t in printers) < k:
        left = time + 1
    else:
        right = time - 1
print(left)
