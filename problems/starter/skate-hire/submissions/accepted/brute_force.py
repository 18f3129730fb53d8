input()
left, right, pupils = (input().split() for _ in range(3))
skating = 0
for size in pupils:
    if size in left and size in right:
        left.remove(size)
        right.remove(size)
        skating += 1
print(skating)
