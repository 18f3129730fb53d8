"""Takes any chamber half a diameter from one end, even on a side branch."""


def ask(u, v):
    print("?", u, v, flush=True)
    return int(input())


chambers = range(1, int(input()) + 1)
end = max(chambers, key=lambda v: ask(1, v))
far = {v: ask(end, v) for v in chambers}
print("!", min(chambers, key=lambda v: abs(2 * far[v] - max(far.values()))), flush=True)
