n, k = map(int, input().split())
lengths = sorted(map(int, input().split()))

# Skipping a plank between the shortest and the longest never helps, so the best k are neighbours in sorted order.
print(min(lengths[first + k - 1] - lengths[first] for first in range(n - k + 1)))
