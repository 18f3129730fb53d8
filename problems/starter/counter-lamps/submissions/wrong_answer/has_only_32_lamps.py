"""Looks at the low 32 bits alone."""


def lightings(number, lamp):
    return ((number >> lamp) + 1) // 2


a, b, c = map(int, input().split())
print(sum(lightings(b, lamp) - lightings(a, lamp) for lamp in range(32) if c >> lamp & 1))
