"""Make a failing input smaller, for as long as the program fails on it in the same way."""

import itertools
from collections.abc import Callable, Iterator
from functools import partial

from aiassist.evidence.counterexample import arguments, text_steps
from aiassist.evidence.counterexample.trying import STOPPED, Failure, Trier

MOST_TRIES = 500
MOST_STOPPED_STEPS = 4  # each costs a whole run

Step = Callable[[bytes], Iterator[bytes]]


def shrunk(failure: Failure, trier: Trier) -> Failure:
    signature = trier.samples.signature
    steps: list[Step] = [partial(arguments.smaller_calls, signature=signature)] if signature else text_steps.STEPS
    most_steps = MOST_STOPPED_STEPS if failure.outcome.verdict in STOPPED else MOST_TRIES
    tries, taken, idle = 0, 0, 0
    for step in itertools.cycle(steps):
        if idle == len(steps):
            break
        # After a success the step goes on from where it was: what did not work before seldom does now.
        position, idle = 0, idle + 1
        candidates = step(failure.given)
        while (given := next(candidates, None)) is not None:
            if tries == MOST_TRIES or taken == most_steps or trier.is_spent:
                return failure
            if _weight(given) < _weight(failure.given) and trier.is_new(given):
                tries += 1
                if (found := trier.failure(given)) and _kind(found) == _kind(failure):
                    failure, taken, idle = found, taken + 1, 0
                    candidates = itertools.islice(step(given), position, None)
                    continue
            position += 1
    return failure


def _weight(given: bytes) -> tuple[int, bytes]:
    return len(given), given


def _kind(failure: Failure) -> tuple[str, str]:
    return failure.outcome.verdict, failure.outcome.exception
