n = int(input())
games = input().strip()

count = 0
for first in range(n):
    wins = losses = 0
    for last in range(first, n):
        wins += games[last] == "W"
        losses += games[last] == "L"
        if wins == losses:
            count += 1
print(count)
