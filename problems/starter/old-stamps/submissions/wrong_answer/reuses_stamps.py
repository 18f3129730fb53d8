n, p = map(int, input().split())
stamps = list(map(int, input().split()))

count = {0: 0}
for stamp in stamps:
    for total in range(p):
        if total in count and count[total] + 1 < count.get(total + stamp, 10**9):
            count[total + stamp] = count[total] + 1
best = min(total for total in count if total >= p)
print(f"{best} {count[best]}" if sum(stamps) >= p else -1)
