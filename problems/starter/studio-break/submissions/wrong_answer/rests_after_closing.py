"""Lets the rest run past the closing time."""

n, closing, rest = map(int, input().split())
requests = [tuple(map(int, input().split())) for _ in range(n)]
requests.sort(key=lambda request: request[1])


def most_around(rest_start):
    accepted = free_from = 0
    for start, end in requests:
        if start >= free_from and (end <= rest_start or start >= rest_start + rest):
            accepted += 1
            free_from = end
    return accepted


starts = [0] + [end for _, end in requests]
print(max(most_around(start) for start in starts))
