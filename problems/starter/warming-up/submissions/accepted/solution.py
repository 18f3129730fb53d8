n = int(input())
temperatures = list(map(int, input().split()))

longest = current = 1
for day in range(1, n):
    if temperatures[day] > temperatures[day - 1]:
        current += 1
    else:
        current = 1
    longest = max(longest, current)
print(longest)
