def common_area(*rectangles):
    lefts, bottoms, rights, tops = zip(*rectangles, strict=True)
    width, height = min(rights) - max(lefts), min(tops) - max(bottoms)
    return max(width, 0) * max(height, 0)


window = (0, 0, *map(int, input().split()))
first = tuple(map(int, input().split()))
second = tuple(map(int, input().split()))

# The part under both sheets is in each of the first two areas, and should be in neither.
print(common_area(window, first) + common_area(window, second) - 2 * common_area(window, first, second))
