"""Subtracts a prefix that is one bead too long."""


def red_beads(level, first, last):
    length, reds = [1], [1]
    for k in range(1, level + 1):
        reds.append(length[k - 1])
        length.append(2 * length[k - 1] + k)

    def in_prefix(k, count):
        if k == 0:
            return count
        tail = count - length[k - 1] - k
        if tail <= 0:
            return in_prefix(k - 1, min(count, length[k - 1]))
        return reds[k - 1] + tail - in_prefix(k - 1, tail)

    return in_prefix(level, last) - in_prefix(level, first)
