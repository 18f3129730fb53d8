"""Halves with /, which rounds large numbers."""


def lightings(number, lamp):
    return int(((number >> lamp) + 1) / 2)


a, b, c = map(int, input().split())
print(sum(lightings(b, lamp) - lightings(a, lamp) for lamp in range(60) if c >> lamp & 1))
