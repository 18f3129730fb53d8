"""The topic dictionary, read from topics.toml."""

import re
import tomllib
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from accounts.locales import active_locale


@dataclass(frozen=True)
class Topic:
    name: str
    chinese: str
    parent: str | None = None  # None for a top-level category
    prerequisites: tuple[str, ...] = ()  # the direct ones; never a category
    aliases: tuple[str, ...] = ()
    english: str = ""  # the name as a heading has it

    @property
    def title(self) -> str:
        """For headings, in the reader's language."""
        return self.chinese if _reader_is_chinese() else self.english

    @property
    def label(self) -> str:
        """For tags and running text, in the reader's language."""
        return self.chinese if _reader_is_chinese() else self.name

    @property
    def spellings(self) -> tuple[str, ...]:
        return self.name, self.chinese, *self.aliases


def _reader_is_chinese() -> bool:
    return active_locale().startswith("zh")


def _read_topics() -> dict[str, Topic]:
    entries = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
    topics: dict[str, Topic] = {}
    for name, entry in entries.items():
        parent = entry.get("parent")
        inherited = [parent] if parent and topics[parent].parent else []
        needs = (*inherited, *entry.get("needs", ()))
        english = entry.get("title", name.capitalize())
        topics[name] = Topic(name, entry["chinese"], parent, needs, tuple(entry.get("aliases", ())), english)
    return topics


def _folded(spelling: str) -> str:
    # Separators are dropped, not made equal, because people write "ad hoc", "ad-hoc" and "adhoc" alike.
    return re.sub(r"[\s_-]+", "", spelling).casefold()


TOPICS = _read_topics()
_BY_SPELLING = {_folded(spelling): topic for topic in TOPICS.values() for spelling in topic.spellings}


def find_topic(name_or_alias: str) -> Topic | None:
    """The topic that is spelt so, ignoring case, spaces, hyphens and underscores."""
    return _BY_SPELLING.get(_folded(name_or_alias))


def title_of(name: str) -> str:
    """A stored name that is no topic any more is shown as it is."""
    return TOPICS[name].title if name in TOPICS else name


def label_of(name: str) -> str:
    return TOPICS[name].label if name in TOPICS else name


def topics_named(names: Iterable[str]) -> list[Topic]:
    """Stored names that are no topics any more are left out."""
    return [TOPICS[name] for name in names if name in TOPICS]


def lineage(name: str) -> list[str]:
    """The name, its parent's and so on, up to its category's."""
    parent = TOPICS[name].parent
    return [name, *(lineage(parent) if parent else ())]


_BELOW: dict[str, set[str]] = {name: set() for name in TOPICS}
for _name in TOPICS:
    for _above in lineage(_name):
        _BELOW[_above].add(_name)


def with_descendants(name: str) -> set[str]:
    """The name and those of all topics below it. An unknown name gives only itself, so filtering by it is safe."""
    return set(_BELOW.get(name, {name}))
