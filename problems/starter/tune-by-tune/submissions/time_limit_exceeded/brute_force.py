"""Tries every order."""

from itertools import permutations


def total(order):
    return sum(max(1, t[j] - sum(s[i][j] for i in order[:place])) for place, j in enumerate(order))


n = int(input())
t = list(map(int, input().split()))
s = [list(map(int, input().split())) for _ in range(n)]
print(min(map(total, permutations(range(n)))))
