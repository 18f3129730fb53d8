"""Add to a problem the tests that a tool has offered and its teacher has chosen."""

from collections.abc import Iterable, Sequence

from django.core.exceptions import ValidationError
from django.db.models import F

from problems.models import Problem, Test


def patterns_of(problem: Problem, tests: Sequence[Test]) -> dict[str, Test]:
    """For each group that a new test may join, the test whose arguments and weight it takes: the last one.

    Where the problem has no groups, the one key is the empty string.
    """
    last = {test.group: test for test in tests}
    return {name: last.get(name, Test()) for name in [group["name"] for group in problem.groups] or [""]}


def add_tests(problem: Problem, offered: Iterable[tuple[str, str, str]], group: str = "") -> list[Test]:
    """Each is a name and the hashes of its input and answer, and becomes a hidden test.

    Call this in a transaction that has locked the problem.
    """
    if group not in (patterns := patterns_of(problem, list(problem.tests.all()))):
        advice = (
            f"Choose one of the groups: {', '.join(patterns)}." if problem.groups else "This problem has no groups."
        )
        raise ValidationError({"group": advice})
    shared = {name: getattr(patterns[group], name) for name in ("weight", "checker_args", "validator_args")}
    # With the rest of their group, since a group is judged before those that need it.
    first, offered = patterns[group].position + 1, list(offered)
    problem.tests.filter(position__gte=first).update(position=F("position") + len(offered))
    added = [
        problem.tests.create(name=name, position=position, input_hash=given, answer_hash=answer, group=group, **shared)
        for position, (name, given, answer) in enumerate(offered, first)
    ]
    problem.save(update_fields=["updated_at"])  # so that an editor that is open elsewhere notices
    return added
