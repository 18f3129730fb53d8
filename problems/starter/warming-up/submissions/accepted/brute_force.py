n = int(input())
days = list(map(int, input().split()))

# There are only 101 temperatures, so no spell is longer than that.
spells = (days[first : first + length] for first in range(n) for length in range(1, 102))
print(max(len(spell) for spell in spells if all(a < b for a, b in zip(spell, spell[1:], strict=False))))
