def best_choice(stamps, postage):
    # A total of postage + max(stamps) or more is never best: it is still enough with any one stamp removed.
    limit = postage + max(stamps)
    impossible = len(stamps) + 1
    fewest = [0] + [impossible] * limit
    for value in stamps:
        # Going downwards builds only on totals that do not hold this stamp yet.
        for total in range(postage - 1, -1, -1):
            if fewest[total] + 1 < fewest[total + value]:
                fewest[total + value] = fewest[total] + 1
    for total in range(postage, limit):
        if fewest[total] < impossible:
            return f"{total} {fewest[total]}"
    return "-1"


n, p = map(int, input().split())
print(best_choice(list(map(int, input().split())), p))
