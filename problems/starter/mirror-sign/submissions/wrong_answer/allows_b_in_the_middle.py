"""Accepts any letter with a mirror image in the middle."""

MIRROR = dict(zip("ilovwxbdpq", "ilovwxdbqp", strict=True))

word = input()
changes = 0
for place in range(len(word) // 2):
    left, right = word[place], word[-1 - place]
    if MIRROR.get(left) != right:
        changes += 1 if left in MIRROR or right in MIRROR else 2

if len(word) % 2 == 1:
    middle = word[len(word) // 2]
    if middle not in MIRROR:
        changes += 1
print(changes)
