from collections import deque

TOP = (0, 0)  # any other position of the lid is the direction that it faces


def fewest_moves(floor, start):
    moves = {(start, TOP): 0}
    queue = deque(moves)
    while queue:
        cell, lid = queue.popleft()
        if floor[cell] == "T" and lid == TOP:
            return moves[cell, lid]
        for down, right in ((1, 0), (-1, 0), (0, 1), (0, -1)):
            beside = (cell[0] + down, cell[1] + right)
            if floor.get(beside, "#") == "#" or lid == (down, right):
                continue
            if lid == TOP:
                state = (beside, (down, right))
            elif lid == (-down, -right):
                state = (beside, TOP)
            else:
                state = (beside, lid)
            if state not in moves:
                moves[state] = moves[cell, lid] + 1
                queue.append(state)
    return -1


rows, columns = map(int, input().split())
floor = {(r, c): mark for r in range(rows) for c, mark in enumerate(input())}
print(fewest_moves(floor, next(cell for cell in floor if floor[cell] == "S")))
