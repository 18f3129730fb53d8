"""Marks cells as visited, whatever the lid does."""

rows, _ = map(int, input().split())
floor = {(r, c): mark for r in range(rows) for c, mark in enumerate(input()) if mark != "#"}
place = {mark: cell for cell, mark in floor.items()}
queue, seen, answer = [((*place["S"], 0, 0, 1), 0)], {place["S"]}, -1
for (r, c, x, y, z), moves in queue:
    if floor[r, c] == "T" and z == 1:
        answer = moves
        break
    for state in ((r + 1, c, z, y, -x), (r - 1, c, -z, y, x), (r, c + 1, x, z, -y), (r, c - 1, x, -z, y)):
        if state[:2] in floor and state[4] != -1 and state[:2] not in seen:
            seen.add(state[:2])
            queue.append((state, moves + 1))
print(answer)
