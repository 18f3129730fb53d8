"""Checks the sign of the area, and not that of each side."""


def common_area(*rectangles):
    lefts, bottoms, rights, tops = zip(*rectangles, strict=True)
    width, height = min(rights) - max(lefts), min(tops) - max(bottoms)
    return max(width * height, 0)


window = (0, 0, *map(int, input().split()))
first = tuple(map(int, input().split()))
second = tuple(map(int, input().split()))

print(common_area(window, first) + common_area(window, second) - 2 * common_area(window, first, second))
