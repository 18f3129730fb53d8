"""Tries every group on every size."""

a, b, k = map(int, input().split())
print(sum(all(size % group for group in range(2, k + 1)) for size in range(a, b + 1)))
