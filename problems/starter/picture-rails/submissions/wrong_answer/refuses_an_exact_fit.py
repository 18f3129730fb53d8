"""Starts a new rail for a picture that would just fit."""


def rails_needed(widths, length, gap):
    rails = 0
    room = 0
    for width in widths:
        if width > length:
            return -1
        if gap + width < room:
            room -= gap + width
        else:
            rails += 1
            room = length - width
    return rails
