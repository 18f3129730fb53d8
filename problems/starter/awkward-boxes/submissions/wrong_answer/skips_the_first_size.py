"""Starts at the first multiple above a, even if a is one."""

a, b, k = map(int, input().split())

is_prime = [True] * (k + 1)
awkward = [True] * (b - a + 1)
for group in range(2, k + 1):
    if is_prime[group]:
        for multiple in range(group * group, k + 1, group):
            is_prime[multiple] = False
        first = (a // group + 1) * group
        for index in range(first - a, b - a + 1, group):
            awkward[index] = False
print(sum(awkward))
