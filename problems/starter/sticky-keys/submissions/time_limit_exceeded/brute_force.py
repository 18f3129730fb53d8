"""Tries every change at every place, and remembers nothing."""


def repair_cost(typed, meant):
    def cost(i, j):
        options = []
        if i < len(typed):
            options.append(cost(i + 1, j) + (1 if typed[:i].endswith(typed[i]) else 3))
        if j < len(meant):
            options.append(cost(i, j + 1) + 3)
        if i < len(typed) and j < len(meant):
            options.append(cost(i + 1, j + 1) + 4 * (typed[i] != meant[j]))
        return min(options, default=0)

    return cost(0, 0)
