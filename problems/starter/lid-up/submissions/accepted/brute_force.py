"""Lists all that 0, 1, 2, ... moves can reach, and turns the lid as a vector in space."""

rows, _ = map(int, input().split())
floor = {(r, c): mark for r in range(rows) for c, mark in enumerate(input()) if mark != "#"}
place = {mark: cell for cell, mark in floor.items()}
goal = (*place["T"], 0, 0, 1)
before, reached, moves = set(), {(*place["S"], 0, 0, 1)}, 0
while goal not in reached and reached != before:
    before, moves = set(reached), moves + 1
    for r, c, x, y, z in before:
        for state in ((r + 1, c, z, y, -x), (r - 1, c, -z, y, x), (r, c + 1, x, z, -y), (r, c - 1, x, -z, y)):
            if state[:2] in floor and state[4] != -1:
                reached.add(state)
print(moves if goal in reached else -1)
