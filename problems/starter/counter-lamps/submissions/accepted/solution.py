def lightings(number, lamp):
    # Counting from 0, the lamp has changed number >> lamp times, and the first, third, ... change lit it.
    return ((number >> lamp) + 1) // 2


a, b, c = map(int, input().split())
print(sum(lightings(b, lamp) - lightings(a, lamp) for lamp in range(60) if c >> lamp & 1))
