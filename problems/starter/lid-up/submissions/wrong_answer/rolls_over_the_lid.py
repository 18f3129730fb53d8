"""Lets the crate rest on its lid on the way."""

rows, _ = map(int, input().split())
floor = {(r, c): mark for r in range(rows) for c, mark in enumerate(input()) if mark != "#"}
place = {mark: cell for cell, mark in floor.items()}
moves = {(*place["S"], 0, 0, 1): 0}
queue = list(moves)
for r, c, x, y, z in queue:
    for state in ((r + 1, c, z, y, -x), (r - 1, c, -z, y, x), (r, c + 1, x, z, -y), (r, c - 1, x, -z, y)):
        if state[:2] in floor and state not in moves:
            moves[state] = moves[r, c, x, y, z] + 1
            queue.append(state)
print(moves.get((*place["T"], 0, 0, 1), -1))
