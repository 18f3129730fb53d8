"""Takes a dish away but leaves its distances in use."""

n, k = map(int, input().split())
pads = list(map(int, input().split()))
chosen = []
used = set()


def extend(start):
    if len(chosen) == k:
        return True
    later = k - len(chosen) - 1
    for index in range(start, n - later):
        pad = pads[index]
        if pad + later * (later + 1) // 2 > pads[-1]:
            break
        distances = [pad - other for other in chosen]
        if used.isdisjoint(distances):
            chosen.append(pad)
            used.update(distances)
            if extend(index + 1):
                return True
            chosen.pop()
    return False


if extend(0):
    print(*chosen)
else:
    print("IMPOSSIBLE")
