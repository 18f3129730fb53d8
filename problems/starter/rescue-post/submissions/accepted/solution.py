def distances_from(start, n):
    distances = {start: 0}
    for chamber in range(1, n + 1):
        if chamber != start:
            print("?", start, chamber, flush=True)
            distances[chamber] = int(input())
    return distances


n = int(input())
from_first = distances_from(1, n)
from_one_end = distances_from(max(from_first, key=from_first.get), n)
from_other_end = distances_from(max(from_one_end, key=from_one_end.get), n)
post = min(range(1, n + 1), key=lambda chamber: max(from_one_end[chamber], from_other_end[chamber]))
print("!", post, flush=True)
