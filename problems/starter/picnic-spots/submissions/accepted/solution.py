SIDES = [(-1, 0), (1, 0), (0, -1), (0, 1)]
CORNERS = [(-1, -1), (-1, 1), (1, -1), (1, 1)]

rows, columns = map(int, input().split())
park = [input() for _ in range(rows)]


def at(row, column):
    if 0 <= row < rows and 0 <= column < columns:
        return park[row][column]
    return "."


spots = 0
for row in range(rows):
    for column in range(columns):
        shade = any(at(row + down, column + right) == "T" for down, right in SIDES)
        ants = any(at(row + down, column + right) == "A" for down, right in SIDES + CORNERS)
        if park[row][column] == "." and shade and not ants:
            spots += 1
print(spots)
