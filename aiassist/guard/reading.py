"""What a walker collects from one source, and the limits under which it works."""

import re
import time
from dataclasses import dataclass, field
from typing import NamedTuple

from aiassist.guard.library import UNKNOWN, Library
from aiassist.guard.rules import Rule

MAX_EVAL_DEPTH = 3

_TOKEN = re.compile(r"\w+|\S")


class TooComplex(Exception):
    """The source needs more than the budget."""


@dataclass(frozen=True)
class Budget:
    tokens: int  # words and signs, counted before a parser sees them
    cpu_s: float


class Use(NamedTuple):
    name: str
    line: int
    in_loop: bool = False
    argument: str = UNKNOWN  # the value of a call's first argument
    rule: Rule | None = None  # set where the syntax, not the name, breaks a rule


@dataclass
class Reading:
    library: Library
    budget: Budget
    uses: list[Use] = field(default_factory=list)
    wildcards: set[str] = field(default_factory=set)  # modules imported whole, as by `from os import *`
    own_names: set[str] = field(default_factory=set)  # what the program declares, in any scope
    certain: bool = True  # false where the compiler may see another program than we did
    _started_s: float = field(default_factory=time.thread_time)
    _steps: int = 0

    def check_size(self, source: str) -> None:
        most = self.budget.tokens
        if len(source) > most and _TOKEN.subn("", source, count=most + 1)[1] > most:
            raise TooComplex

    def is_late(self) -> bool:
        # CPU time of this thread, so that a busy machine does not change the outcome.
        return time.thread_time() - self._started_s > self.budget.cpu_s

    def check_time(self) -> None:
        if self.is_late():
            raise TooComplex

    def step(self) -> None:
        """Call for each small piece of work. Reading the clock costs more than most of them."""
        self._steps += 1
        if not self._steps % 128:
            self.check_time()
