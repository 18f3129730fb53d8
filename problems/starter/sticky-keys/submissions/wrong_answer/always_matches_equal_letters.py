"""Tries nothing else when the last letters are equal."""


def repair_cost(typed, meant):
    old = [3 * j for j in range(len(meant) + 1)]
    for i, a in enumerate(typed):
        delete = 1 if i and typed[i - 1] == a else 3
        new = [old[0] + delete]
        for j, b in enumerate(meant):
            new.append(old[j] if a == b else min(old[j + 1] + delete, new[j] + 3, old[j] + 4))
        old = new
    return old[-1]
