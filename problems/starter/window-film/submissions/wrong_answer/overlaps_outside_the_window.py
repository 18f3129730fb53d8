"""Takes away the whole overlap of the sheets, also where it is off the window."""


def common_area(*rectangles):
    lefts, bottoms, rights, tops = zip(*rectangles, strict=True)
    width, height = min(rights) - max(lefts), min(tops) - max(bottoms)
    return max(width, 0) * max(height, 0)


window = (0, 0, *map(int, input().split()))
first = tuple(map(int, input().split()))
second = tuple(map(int, input().split()))

print(common_area(window, first) + common_area(window, second) - 2 * common_area(first, second))
