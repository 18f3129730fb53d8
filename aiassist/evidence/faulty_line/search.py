"""Go through the edits, the likeliest for its cost first, and yield those that pass the trials."""

import heapq
import itertools
from collections.abc import Sequence

from aiassist.evidence.faulty_line.trials import Candidate, Trials
from judge.engine.edits.variants import Variants

AT_ONCE = 16
OWN_BUILD = 0.02  # a compile costs as much as many tries
RETRY = 0.03  # most edits that run out of time never end
RETRY_OF_A_MENDER = 0.5


class Search:
    def __init__(self, candidates: Sequence[Candidate], variants: Variants, trials: Trials) -> None:
        self._variants, self._trials = variants, trials
        self._queue: list[tuple[float, int, Candidate]] = []
        self._numbers = itertools.count()
        variants.expect([candidate.edit for candidate in candidates])
        for candidate in candidates:
            self._add(candidate)

    @property
    def best_score_left(self) -> float:
        """0 once every edit has been tried."""
        return -self._queue[0][0] if self._queue else 0

    def step(self) -> list[Candidate]:
        """Try the next few. Raises OutOfTime."""
        batch: list[Candidate] = []
        while self._queue and len(batch) < AT_ONCE:
            batch.append(candidate := heapq.heappop(self._queue)[2])
            if candidate.timeouts or self._variants.needs_own_build(candidate.edit):
                break
        passed, slow = self._trials.sift(batch)
        for candidate in slow:
            candidate.timeouts += 1
            self._add(candidate)
        return passed

    def _add(self, candidate: Candidate) -> None:
        priority = candidate.score * (RETRY_OF_A_MENDER if candidate.mends else RETRY) ** candidate.timeouts
        priority *= OWN_BUILD if self._variants.needs_own_build(candidate.edit) else 1
        heapq.heappush(self._queue, (-priority, next(self._numbers), candidate))
