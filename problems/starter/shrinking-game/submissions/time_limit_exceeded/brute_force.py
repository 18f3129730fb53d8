"""Plays out every game, and remembers nothing."""


def winning_moves(number, cards):
    return [d for d in cards if d <= number and not winning_moves(number // d, every_card - {d})]


n, k = map(int, input().split())
every_card = set(map(int, input().split()))
print(*sorted(winning_moves(n, every_card)) or ["none"])
