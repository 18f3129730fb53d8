"""Keep the programs that were used last, each in its sandbox."""

from collections.abc import Callable, Hashable
from contextlib import AbstractContextManager, ExitStack

from judge.engine.edits.runs import Runs


class Shelf:
    def __init__(self, size: int) -> None:
        self._size = size
        self._open: dict[Hashable, tuple[Runs, ExitStack]] = {}  # the latest is the last

    def get(self, key: Hashable, build: Callable[[], AbstractContextManager[Runs]]) -> Runs:
        if not (entry := self._open.pop(key, None)):
            if len(self._open) == self._size:
                self.discard(next(iter(self._open)))
            stack = ExitStack()
            entry = stack.enter_context(build()), stack
        self._open[key] = entry
        return entry[0]

    def discard(self, key: Hashable) -> None:
        self._open.pop(key)[1].close()

    def close(self) -> None:
        with ExitStack() as stack:
            for key in list(self._open):
                stack.callback(self.discard, key)
