"""What a new test takes over from the tests that it joins."""

from collections import Counter
from dataclasses import dataclass

from authoring.snapshot import Snapshot


@dataclass(frozen=True)
class Place:
    group: str
    validator_args: str
    checker_args: str
    weight: float


def places_in(snapshot: Snapshot) -> list[Place]:
    """One for each group, or one in all. Where its tests differ, the most usual settings count."""
    places = []
    for group in [group["name"] for group in snapshot.problem.groups] or [""]:
        tests = [test for test in snapshot.tests if test.group == group]
        tests = [test for test in tests if not test.is_sample] or tests
        for (validator_args, checker_args), _ in Counter((t.validator_args, t.checker_args) for t in tests).most_common(
            1
        ):
            weights = Counter(test.weight for test in tests if test.weight)
            places.append(Place(group, validator_args, checker_args, max(weights, key=weights.__getitem__, default=1)))
    return places
