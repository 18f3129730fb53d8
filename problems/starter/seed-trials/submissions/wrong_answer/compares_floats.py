"""Divides, so that rates which are very close seem equal."""


def place(variety):
    name, sprouted, sown = variety
    rate = sprouted / sown if sown else 0
    return -rate, -sown, name


varieties = []
for _ in range(int(input())):
    name, sprouted, sown = input().split()
    varieties.append((name, int(sprouted), int(sown)))
for name, _, _ in sorted(varieties, key=place):
    print(name)
