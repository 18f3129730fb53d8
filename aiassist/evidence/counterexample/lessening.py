"""The two ways of making anything smaller: leave a part out, or lower a number."""

from collections.abc import Iterator

COUNTED_DOWN_FROM = 20


def spans(length: int) -> Iterator[tuple[int, int]]:
    """The starts and ends of parts to leave out: the whole, its halves, their halves, and so on."""
    width = length
    while width:
        yield from ((max(0, end - width), end) for end in range(length, 0, -width))
        width = -(-width // 2) if width > 1 else 0


def lower_numbers(number: int) -> list[int]:
    """A large one can only become round. With bisection, a program could choose each of its digits by failing."""
    size, sign = abs(number), -1 if number < 0 else 1
    if size <= COUNTED_DOWN_FROM:
        sizes = [size // 2, size - 1]
    else:
        unit = 10 ** (len(str(size)) - 1)
        sizes = [10, 10 ** (len(str(size)) // 2), unit // 10, unit, size // 2 // unit * unit, size // unit * unit]
    lower = [0, 1, 2, *(sign * it for it in [1, *sizes])]
    return list(dict.fromkeys([it for it in lower if abs(it) < size] + [size] * (number < 0)))
