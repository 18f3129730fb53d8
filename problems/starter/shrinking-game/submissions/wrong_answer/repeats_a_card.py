"""Lets a player choose the card that was just chosen."""

from functools import cache


@cache
def wins(number):
    return any(not wins(number // d) for d in cards if d <= number)


n, k = map(int, input().split())
cards = list(map(int, input().split()))
print(*[d for d in cards if d <= n and not wins(n // d)] or ["none"])
