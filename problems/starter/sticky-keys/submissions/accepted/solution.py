def repair_cost(typed: str, meant: str) -> int:
    # costs[j] turns the letters of typed that were read so far into the first j letters of meant.
    costs = [3 * j for j in range(len(meant) + 1)]
    for i, letter in enumerate(typed):
        deletion = 1 if i > 0 and typed[i - 1] == letter else 3
        row = [costs[0] + deletion]
        for j, wanted in enumerate(meant):
            replacement = 0 if letter == wanted else 4
            row.append(min(costs[j + 1] + deletion, row[j] + 3, costs[j] + replacement))
        costs = row
    return costs[-1]
