"""Leaves the forbidden card out of the dictionary's key."""

known = {}


def wins(number, last):
    if number not in known:
        known[number] = any(not wins(number // d, d) for d in cards if d != last and d <= number)
    return known[number]


n, k = map(int, input().split())
cards = list(map(int, input().split()))
print(*[d for d in cards if d <= n and not wins(n // d, d)] or ["none"])
