def seating(n, requests):
    coach = [None] * n
    for first in range(n):
        if coach[first] is not None:
            continue
        coach[first] = 0
        stack = [first]
        while stack:
            member = stack.pop()
            for other, apart in requests[member]:
                wanted = 1 - coach[member] if apart else coach[member]
                if coach[other] is None:
                    coach[other] = wanted
                    stack.append(other)
                elif coach[other] != wanted:
                    return "IMPOSSIBLE"
    return "".join("AB"[side] for side in coach)


n, m = map(int, input().split())
requests = [[] for _ in range(n)]
for _ in range(m):
    u, v, word = input().split()
    u, v = int(u) - 1, int(v) - 1
    requests[u].append((v, word == "apart"))
    requests[v].append((u, word == "apart"))
print(seating(n, requests))
