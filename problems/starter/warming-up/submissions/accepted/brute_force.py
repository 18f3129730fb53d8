n = int(input())
days = list(map(int, input().split()))

longest = 1
for first in range(n):
    last = first
    while last + 1 < n and days[last] < days[last + 1]:
        last += 1
    longest = max(longest, last - first + 1)
print(longest)
