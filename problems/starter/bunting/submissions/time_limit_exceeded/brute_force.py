from collections import Counter

n, k, m = map(int, input().split())
flags = input()
pieces = 0
for start in range(n):
    for end in range(start + 1, n + 1):
        counts = Counter(flags[start:end])
        pieces += len(counts) >= k and max(counts.values()) <= m
print(pieces)
