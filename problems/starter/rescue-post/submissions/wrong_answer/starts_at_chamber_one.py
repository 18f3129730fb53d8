"""Takes chamber 1 for an end of the diameter."""


def ask(u, v):
    print("?", u, v, flush=True)
    return int(input())


chambers = range(1, int(input()) + 1)
first = {v: ask(1, v) for v in chambers}
end = max(first, key=first.get)
print("!", min(chambers, key=lambda v: max(first[v], ask(end, v))), flush=True)
