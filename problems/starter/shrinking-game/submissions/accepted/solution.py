from functools import cache


@cache
def wins(number, forbidden):
    """Whether the player to move can force a win."""
    return any(not wins(number // d, d) for d in divisors if d != forbidden and d <= number)


n, k = map(int, input().split())
divisors = list(map(int, input().split()))
good_moves = [d for d in divisors if d <= n and not wins(n // d, d)]
print(" ".join(map(str, good_moves)) or "none")
