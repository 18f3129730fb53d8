"""Who decides whether an output is right."""

import contextlib
from collections.abc import Iterator
from functools import partial
from typing import IO

from judge.engine.assessing import Assessment, Referee, comparing
from judge.engine.cases import Case
from judge.engine.checkers import Arbiter
from judge.engine.code import ProblemFault, Sandboxes
from judge.engine.interaction import Interaction
from judge.engine.rules import Rules


@contextlib.contextmanager
def open_referee(sandboxes: Sandboxes, rules: Rules) -> Iterator[Referee]:
    """It serves any number of programs, one after another."""
    with contextlib.ExitStack() as stack:
        checker = Arbiter(sandboxes, rules.checker, "checker", stack) if rules.checker else None
        if rules.interactor:
            interaction = Interaction(Arbiter(sandboxes, rules.interactor, "interactor", stack), checker)
            yield Referee(_cannot_assess, interaction.attempt)
        elif checker and rules.rule.mode != "interactor":
            yield Referee(partial(_check, checker, rules))
        elif rules.rule.mode in ("checker", "interactor"):
            yield Referee(partial(_missing, rules.rule.mode))
        else:
            yield comparing(rules.first_difference)


def _check(checker: Arbiter, rules: Rules, case: Case, output: IO[bytes]) -> Assessment:
    return Assessment(False, why) if (why := rules.misfit(output)) else checker.check(case, output)


def _cannot_assess(case: Case, output: IO[bytes]) -> Assessment:
    raise ProblemFault("The problem is interactive, so an output alone cannot be judged.")


def _missing(role: str, case: Case, output: IO[bytes]) -> Assessment:
    raise ProblemFault(f"The comparison needs the problem's {role}, and it has none among its programs.")
