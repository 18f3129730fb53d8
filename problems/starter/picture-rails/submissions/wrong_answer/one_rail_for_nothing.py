"""Counts a rail when there are no pictures."""


def rails_needed(widths, length, gap):
    rails = 0
    room = 0
    for width in widths:
        if width > length:
            return -1
        if gap + width <= room:
            room -= gap + width
        else:
            rails += 1
            room = length - width
    return max(rails, 1)
