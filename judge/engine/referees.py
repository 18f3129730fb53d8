"""Who decides whether an output is right."""

import contextlib
from collections.abc import Iterator

from judge.engine.assessing import Referee, comparing
from judge.engine.code import Sandboxes
from judge.engine.rules import Rules


@contextlib.contextmanager
def open_referee(sandboxes: Sandboxes, rules: Rules) -> Iterator[Referee]:
    """It serves any number of programs, one after another."""
    if rules.checker or rules.interactor:
        raise NotImplementedError
    yield comparing(rules.first_difference)
