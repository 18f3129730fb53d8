"""Goes on one section too far after a leak."""


def ask(section):
    print("?", section, flush=True)
    return int(input())


n, flow = map(int, input().split())
at_the_end = ask(n)

leaks = []
low = 1
while flow > at_the_end:
    high = n
    while low < high:
        middle = (low + high) // 2
        if ask(middle) < flow:
            high = middle
        else:
            low = middle + 1
    leaks.append(low)
    flow = ask(low)
    low = min(low + 2, n)
print("!", *leaks, flush=True)
