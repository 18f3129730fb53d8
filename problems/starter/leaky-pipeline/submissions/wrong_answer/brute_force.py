"""Measures every section, which takes too many measurements."""

n, flow = map(int, input().split())
leaks = []
for section in range(1, n + 1):
    print("?", section, flush=True)
    after = int(input())
    if after < flow:
        leaks.append(section)
    flow = after
print("!", *leaks, flush=True)
