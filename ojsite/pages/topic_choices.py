"""Topics to choose from, in a filter or a form."""

from collections.abc import Iterable

from problems.topics import TOPICS, Topic, lineage


def topic_choices(used: Iterable[str]) -> dict[Topic, list[tuple[Topic, bool]]]:
    """Each category with its topics, leaving out those that would find nothing.

    A subtopic follows its parent, and is marked True.
    """
    paths = {tuple(reversed(lineage(above))) for name in used if name in TOPICS for above in lineage(name)}
    return {
        topic: [(TOPICS[path[-1]], len(path) > 2) for path in sorted(paths) if path[0] == name and len(path) > 1]
        for name, topic in TOPICS.items()
        if (name,) in paths
    }
