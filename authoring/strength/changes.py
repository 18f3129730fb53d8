"""Change a test's input a little, towards a boundary. Nothing is known of its format: a validator must judge it."""

import random
import re
from collections.abc import Callable, Iterable

NUMBER = re.compile(rb"(?<![\w.])-?\d{1,30}(?![\w.])")
WORD = re.compile(rb'[^\s\d,"\[\]{}:-][^\s,"\[\]{}:]*')
SEPARATOR = re.compile(rb", ?| ")
POWER = re.compile(r"\b(\d{1,2}) ?(?:\*\*|\^) ?\{?(\d{1,2})\b")
MOST_CHANGES = 3


def limits_in(texts: Iterable[str]) -> list[int]:
    """The numbers that a statement or a validator names, some of which are its limits."""
    found = {0, 1, 2}
    for text in texts:
        found |= {int(number) for number in NUMBER.findall(text.encode())}
        found |= {int(base) ** int(power) for base, power in POWER.findall(text)}
    return sorted(found)


class Changer:
    def __init__(self, rng: random.Random, limits: list[int]) -> None:
        self._rng, self._limits = rng, limits
        self._changes: list[Callable[[list[bytes]], None]] = [
            *[self._change_number] * 5,
            *[self._change_letter] * 2,
            *[self._change_length] * 2,
            self._level_line,
            self._level_column,
            self._reorder,
        ]

    def changed(self, given: bytes) -> bytes:
        lines = given.removesuffix(b"\n").split(b"\n")
        # A change that does not fit, such as one of a letter where there is none, does not count.
        wanted = self._rng.choice([1, *range(1, MOST_CHANGES + 1)])
        for change in self._rng.choices(self._changes, k=4 * wanted):
            before = list(lines)
            change(lines)
            if not (wanted := wanted - (lines != before)):
                break
        return b"\n".join(lines) + b"\n"

    def _line(self, lines: list[bytes]) -> int:
        """The first and the last matter most."""
        return self._rng.choice([0, len(lines) - 1, *self._rng.choices(range(len(lines)), k=3)])

    def _pick(self, pattern: re.Pattern[bytes], line: bytes) -> re.Match[bytes] | None:
        found = list(pattern.finditer(line))
        return self._rng.choice([found[0], found[-1], *self._rng.choices(found, k=3)]) if found else None

    def _value(self, near: int, lines: list[bytes]) -> bytes:
        rng = self._rng
        other = self._pick(NUMBER, lines[self._line(lines)])
        limit, seen = rng.choice(self._limits), int(other[0]) if other else near
        choices = [near - 1, near + 1, 0, 1, 2, seen, seen, seen + rng.choice([-1, 1]), limit, limit]
        return b"%d" % rng.choice([*choices, rng.choice([-near, -limit, limit - 1, near // 2, near * 2])])

    def _change_number(self, lines: list[bytes]) -> None:
        at = self._line(lines)
        if found := self._pick(NUMBER, lines[at]):
            lines[at] = _replaced(found, self._value(int(found[0]), lines))

    def _change_letter(self, lines: list[bytes]) -> None:
        at = self._line(lines)
        if (word := self._pick(WORD, lines[at])) and (other := self._pick(WORD, lines[self._line(lines)])):
            place, letter = self._rng.randrange(len(word[0])), bytes([self._rng.choice(other[0])])
            count = self._rng.choice([1, 1, 1, len(word[0]) - place])
            lines[at] = _replaced(word, word[0][:place] + letter * count + word[0][place + count :])

    def _level_line(self, lines: list[bytes]) -> None:
        at = self._line(lines)
        if found := self._pick(NUMBER, lines[at]):
            lines[at] = NUMBER.sub(self._value(int(found[0]), lines), lines[at])

    def _level_column(self, lines: list[bytes]) -> None:
        if len(lines) > 2 and (last := NUMBER.findall(lines[-1])):
            column = self._rng.randrange(len(last))
            value = self._value(int(last[column]), lines)
            for at in range(1, len(lines)):
                if len(found := list(NUMBER.finditer(lines[at]))) == len(last):
                    lines[at] = _replaced(found[column], value)

    def _reorder(self, lines: list[bytes]) -> None:
        at = self._line(lines)
        if len(numbers := NUMBER.findall(lines[at])) > 1 and self._rng.random() < 0.7:
            ordered = iter(sorted(numbers, key=int, reverse=self._rng.random() < 0.5))
            lines[at] = NUMBER.sub(lambda _: next(ordered), lines[at])
        else:
            lines[1:] = lines[:0:-1]

    def _change_length(self, lines: list[bytes]) -> None:
        """Drop or repeat lines, items of a line or letters of a word, and change a number that counted them."""
        at, unit = self._line(lines), self._rng.choice(["lines", "items"])
        if unit == "lines":
            counts, body = [len(lines) - 1, len(lines) - 2], self._resized(lines[1:])
            change, lines[1:], at = len(body) - counts[0], body, 1
        else:
            inside = lines[at].strip(b'[]"')
            gap = found[0] if (found := SEPARATOR.search(inside)) else b""
            items = inside.split(gap) if gap else [bytes([letter]) for letter in inside]
            counts, resized = [len(items)], self._resized(items)
            change, lines[at] = len(resized) - len(items), lines[at].replace(inside, gap.join(resized), 1)
        for above in reversed(range(max(0, at - 3), at)):
            if counters := [found for found in NUMBER.finditer(lines[above]) if int(found[0]) in counts]:
                counter = self._rng.choice(counters)
                lines[above] = _replaced(counter, b"%d" % (int(counter[0]) + change))
                return

    def _resized(self, items: list[bytes]) -> list[bytes]:
        at = self._rng.randrange(len(items) or 1)
        return self._rng.choice(
            [
                items[:at] + items[at + 1 :],
                items[: at + 1] + items[at:],
                items[: at + 1],
                items[at:],
                items[at : at + 1],
            ]
        )


def _replaced(found: re.Match[bytes], new: bytes) -> bytes:
    return found.string[: found.start()] + new + found.string[found.end() :]
