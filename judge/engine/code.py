"""A program as the engine takes it, and where it gets built."""

from collections.abc import Mapping
from contextlib import AbstractContextManager
from dataclasses import dataclass, field
from typing import Protocol

from judge.engine.build_cache import BuildCache
from sandbox.box import Box


@dataclass(frozen=True)
class Code:
    language: str
    source: str
    files: Mapping[str, bytes] = field(default_factory=dict)  # headers and modules, by their paths from the source
    protocol: str = "icpc"  # of a checker, an interactor or a validator
    name: str = ""  # for messages to its author


class Sandboxes(Protocol):
    @property
    def builds(self) -> BuildCache | None:
        """Where the problems' own programs are kept once compiled. It is asked for only after a box."""

    def box(self, language: str) -> AbstractContextManager[Box]:
        """A fresh one, in which the language works."""


class ProblemFault(Exception):
    """One of the problem's own programs failed. The message may hold hidden data, so it is for teachers alone."""
