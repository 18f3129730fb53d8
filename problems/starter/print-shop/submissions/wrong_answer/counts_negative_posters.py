n, k = map(int, input().split())
printers = [tuple(map(int, input().split())) for _ in range(n)]

low, high = 0, 2 * 10**18
while low < high:
    mid = (low + high) // 2
    if sum((mid - w) // t for w, t in printers) >= k:
        high = mid
    else:
        low = mid + 1
print(low)
