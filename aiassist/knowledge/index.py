"""This process's index: one large segment, and a small one for what has changed since it was built.

Nothing has to tell it of a change. Each search reads the stamps of what its user may see, and one that is unknown here
makes the index catch up, from analyses that are stored in the database.
"""

import threading
from dataclasses import dataclass

import numpy as np

from aiassist.knowledge import sources
from aiassist.knowledge.analysis import CHUNK, POSTING, Analysis
from aiassist.knowledge.ranking import View
from aiassist.knowledge.segments import Segment
from aiassist.knowledge.storing import analyse_and_store
from aiassist.knowledge.texts import METHOD, Version
from aiassist.models import StoredAnalysis

MAX_CHANGES = 200  # texts added, changed or removed before the large segment is built again


@dataclass(frozen=True)
class _State:
    segments: tuple[Segment, Segment]
    stamps: frozenset[int]


class Index:
    def __init__(self) -> None:
        self._state, self._building = _State((Segment({}), Segment({})), frozenset()), threading.Lock()

    def view(self, stamps: list[int]) -> View:
        if not (state := self._state).stamps.issuperset(stamps):
            with self._building:
                if not self._state.stamps.issuperset(stamps):
                    self._state = self._caught_up()
                state = self._state
        return View(state.segments, np.array(stamps, np.int64))

    def _caught_up(self) -> _State:
        current, large = sources.all_versions(), self._state.segments[0]
        if len(current.symmetric_difference(large.versions)) > min(MAX_CHANGES, len(large.versions)):
            large = Segment(analyses_of(current))
        small = Segment(analyses_of(current.difference(large.versions)))
        return _State((large, small), frozenset(stamp for it in (large, small) for _, stamp in it.versions))


INDEX = Index()


def analyses_of(versions: set[Version]) -> dict[Version, Analysis]:
    found = {}
    for keys in sources.in_batches(key for key, _ in versions):
        rows = StoredAnalysis.objects.filter(key__in=keys, method=METHOD)
        for key, stamp, chunks, postings in rows.values_list("key", "stamp", "chunks", "postings"):
            if (key, stamp) in versions:
                found[key, stamp] = chunks, postings
    found |= {version: made[:2] for version, made in analyse_and_store(versions - found.keys()).items()}
    return {
        version: Analysis(np.frombuffer(chunks, CHUNK), np.frombuffer(postings, POSTING), [])
        for version, (chunks, postings) in sorted(found.items())
    }
