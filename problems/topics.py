"""The topic dictionary, read from topics.toml."""

import re
import tomllib
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Topic:
    name: str
    parent: str | None = None  # None for a top-level category
    aliases: tuple[str, ...] = ()


def _read_topics() -> dict[str, Topic]:
    entries = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    return {name: Topic(name, entry.get("parent"), tuple(entry.get("aliases", ()))) for name, entry in entries.items()}


def _folded(spelling: str) -> str:
    # Separators are dropped, not made equal, because people write "ad hoc", "ad-hoc" and "adhoc" alike.
    return re.sub(r"[\s_-]+", "", spelling).casefold()


TOPICS = _read_topics()
_BY_SPELLING = {_folded(spelling): topic for topic in TOPICS.values() for spelling in (topic.name, *topic.aliases)}


def find_topic(name_or_alias: str) -> Topic | None:
    """The topic that is spelt so, ignoring case, spaces, hyphens and underscores."""
    return _BY_SPELLING.get(_folded(name_or_alias))


def with_descendants(name: str) -> set[str]:
    """The name and those of all topics below it. An unknown name gives only itself, so filtering by it is safe."""
    return {name}.union(*(with_descendants(topic.name) for topic in TOPICS.values() if topic.parent == name))
