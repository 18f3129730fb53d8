"""Tries every pattern length on every piece."""

ribbon = input()
total = 0
for length in range(1, len(ribbon) + 1):
    for p in range(1, length // 2 + 1):
        total += ribbon[p:length] == ribbon[: length - p]
print(total)
