rows, columns = map(int, input().split())
label = [input() for _ in range(rows)]
unseen = {(r, c) for r in range(rows) for c in range(columns) if label[r][c] == "#"}

sizes = []
while unseen:
    stack = [unseen.pop()]
    size = 0
    while stack:
        r, c = stack.pop()
        size += 1
        for cell in ((r - 1, c), (r + 1, c), (r, (c - 1) % columns), (r, (c + 1) % columns)):
            if cell in unseen:
                unseen.remove(cell)
                stack.append(cell)
    sizes.append(size)
print(len(sizes), max(sizes, default=0))
