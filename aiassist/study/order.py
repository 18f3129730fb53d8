"""The order in which topics can be learnt."""

from functools import cache

from problems.topics import TOPICS, lineage


@cache
def all_prerequisites(name: str) -> frozenset[str]:
    direct = TOPICS[name].prerequisites
    return frozenset(direct).union(*map(all_prerequisites, direct))


@cache
def depth_of(name: str) -> int:
    """The length of the longest chain of prerequisites."""
    return max((depth_of(needed) + 1 for needed in TOPICS[name].prerequisites), default=0)


def leads_to(name: str) -> list[str]:
    return [topic.name for topic in TOPICS.values() if name in topic.prerequisites]


@cache
def learning_order() -> dict[str, int]:
    """Each topic's place. The first category comes before all others; then the shallow before the deep."""
    first = next(iter(TOPICS))
    places: dict[str, int] = {}
    for name in sorted(TOPICS, key=lambda name: (lineage(name)[-1] != first, depth_of(name))):
        for each in (*sorted(all_prerequisites(name), key=lambda it: (depth_of(it), it)), name):
            places.setdefault(each, len(places))
    return places
