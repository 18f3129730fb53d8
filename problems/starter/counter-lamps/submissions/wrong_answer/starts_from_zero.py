"""Takes counting from a to b to be like counting from 0 to b - a."""


def lightings(number, lamp):
    return ((number >> lamp) + 1) // 2


a, b, c = map(int, input().split())
print(sum(lightings(b - a, lamp) for lamp in range(60) if c >> lamp & 1))
