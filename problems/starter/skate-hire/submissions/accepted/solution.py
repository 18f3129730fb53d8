LARGEST = 50


def read_counts():
    counts = [0] * (LARGEST + 1)
    for size in map(int, input().split()):
        counts[size] += 1
    return counts


input()
left = read_counts()
right = read_counts()
pupils = read_counts()
print(sum(min(left[size], right[size], pupils[size]) for size in range(LARGEST + 1)))
