"""Fills the first column as if no letter were an echo."""


def repair_cost(typed, meant):
    old = [3 * j for j in range(len(meant) + 1)]
    for i, a in enumerate(typed):
        delete = 1 if i and typed[i - 1] == a else 3
        new = [3 * (i + 1)]
        for j, b in enumerate(meant):
            new.append(min(old[j + 1] + delete, new[j] + 3, old[j] + 4 * (a != b)))
        old = new
    return old[-1]
