from fractions import Fraction


def place(variety):
    name, sprouted, sown = variety
    # With the rate 0 and the fewest seeds, an unsown variety comes last.
    rate = Fraction(sprouted, sown) if sown else 0
    return -rate, -sown, name


varieties = []
for _ in range(int(input())):
    name, sprouted, sown = input().split()
    varieties.append((name, int(sprouted), int(sown)))
for name, _, _ in sorted(varieties, key=place):
    print(name)
