"""Pair off the items of two lists whose order does not matter."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict, deque
from collections.abc import Callable, Hashable, Iterator
from typing import Any

from judge.engine.compare import Rule

LARGEST = 1e290  # sums of such numbers stay finite
GOLDEN = 0.6180339887498949


def unpaired(expected: list[Any], found: list[Any], rule: Rule, matches: Callable[[Any, Any], bool]) -> int | None:
    """The index of an expected item that is left over in the best pairing. The lists are equally long."""
    left = Counter(_key(item, rule, exact=True) for item in found)
    tolerant = (rule.absolute_tolerance or rule.relative_tolerance) and float in map(type, _numbers(expected))
    for index, item in enumerate(expected):
        left[key := _key(item, rule, exact=True)] -= 1
        if left[key] < 0:
            return _unpaired_by_shape(expected, found, rule, matches) if tolerant else index
    return None


def _unpaired_by_shape(
    expected: list[Any], found: list[Any], rule: Rule, matches: Callable[[Any, Any], bool]
) -> int | None:
    alike: dict[Hashable, tuple[list[int], list[Any]]] = defaultdict(lambda: ([], []))
    for index, (wanted, given) in enumerate(zip(expected, found, strict=True)):
        alike[_key(wanted, rule, exact=False)][0].append(index)
        alike[_key(given, rule, exact=False)][1].append(given)
    for indices, items in alike.values():
        if (missing := _unpaired_nearly([expected[index] for index in indices], items, rule, matches)) is not None:
            return indices[missing]
    return None


def _key(value: Any, rule: Rule, exact: bool) -> Hashable:
    """Equal for items that match. Unless `exact`, it leaves their numbers out."""
    if type(value) in (int, float):
        return value if exact else 0
    if isinstance(value, list):
        items = [_key(item, rule, exact) for item in value]
        return frozenset(Counter(items).items()) if rule.mode == "any_order_deep" else ("list", *items)
    if isinstance(value, dict):
        return "dict", frozenset((key, _key(item, rule, exact)) for key, item in value.items())
    if isinstance(value, str):
        return value if rule.case_sensitive else value.lower()
    return "constant", value


def _numbers(value: Any) -> Iterator[float]:
    if type(value) in (int, float):
        yield value
    elif isinstance(value, list | dict):
        for item in value.values() if isinstance(value, dict) else value:
            yield from _numbers(item)


def _place(item: Any, rule: Rule) -> tuple[float, float]:
    """A point on a line, and how far from it that of a matching item can lie. Uneven weights keep others apart."""
    numbers = sorted(max(-LARGEST, min(number, LARGEST)) for number in _numbers(item))
    size = max(map(abs, numbers), default=0)
    error = max(rule.absolute_tolerance or 0, (rule.relative_tolerance or 0) * size) + size * len(numbers) * 1e-15
    return sum(number * (1 + at * GOLDEN % 1) for at, number in enumerate(numbers)), 2 * len(numbers) * error


def _unpaired_nearly(
    expected: list[Any], found: list[Any], rule: Rule, matches: Callable[[Any, Any], bool]
) -> int | None:
    """Nearness is not transitive, so an item may have to give up its partner for another: a bipartite matching."""
    given = sorted(((_place(item, rule)[0], item) for item in found), key=lambda pair: pair[0])
    points, places = [point for point, _ in given], [_place(item, rule) for item in expected]

    def partners(index: int, used: dict[int, int]) -> Iterator[int]:
        """Uses up each one that it yields. `used` leads from a used position to a later one."""
        point, reach = places[index]
        at, end = bisect_left(points, point - reach), bisect_right(points, point + reach)
        while (at := _next_unused(at, used)) < end:
            if matches(expected[index], given[at][1]):
                used[at] = at + 1
                yield at
            at += 1

    owners: dict[int, int] = {}
    taken: dict[int, int] = {}
    waiting = []
    for index in sorted(range(len(expected)), key=places.__getitem__):
        if (at := next(partners(index, taken), None)) is None:
            waiting.append(index)
        else:
            owners[at] = index
    return next((index for index in waiting if not _make_room(index, owners, partners)), None)


def _make_room(start: int, owners: dict[int, int], partners: Callable[[int, dict[int, int]], Iterator[int]]) -> bool:
    seen: dict[int, int] = {}
    queue: deque[tuple[int, Any]] = deque([(start, None)])  # an item, and the moves that displace it
    while queue:
        index, moves = queue.popleft()
        for at in partners(index, seen):
            if at in owners:
                queue.append((owners[at], (at, index, moves)))
                continue
            owners[at] = index
            while moves:
                at, index, moves = moves
                owners[at] = index
            return True
    return False


def _next_unused(at: int, used: dict[int, int]) -> int:
    while at in used:
        used[at] = used.get(used[at], used[at])
        at = used[at]
    return at
