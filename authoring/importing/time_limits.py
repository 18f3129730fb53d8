"""Find a time limit that a package does not state, by timing its reference solutions."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from judge.engine.assessing import Referee
from judge.engine.code import Code, Sandboxes
from judge.engine.marking import Item, marking
from judge.engine.referees import open_referee
from judge.engine.rules import Rules, for_language
from judge.engine.verdicts import Verdict
from judge.rulebook import item_of, rules_of
from judge.workbench import Offers, is_reference, runnable
from problems import store
from problems.models import Problem, Test
from problems.packages.schema import Report, TimeRule
from problems.packages.tree import PackageError
from problems.saving import Rows

LEAST_MS = 1000
MOST_MS = 60_000
PROVISIONAL_MS = 15_000
SECONDS_FOR_A_REFERENCE = 30  # after which no further test of it is started
CURE = gettext_noop("State one in seconds: in a file called .timelimit, or as limits.time_limit in problem.yaml.")


@dataclass(frozen=True)
class Timing:
    name: str
    slowest_ms: float = 0
    tests_run: int = 0
    failure: str = ""


def limit_by_rule_ms(slowest_ms: float, rule: TimeRule) -> int:
    steps = round(slowest_ms * rule.multiplier / rule.step_ms, 9)  # or 100 * 1.1 / 110 would round up to 2
    whole_steps = math.ceil(steps) if rule.rounding == "up" else math.floor(steps + 0.5)
    return min(MOST_MS, max(LEAST_MS, max(1, whole_steps) * rule.step_ms))


def derive_time_limit_ms(
    rows: Rows,
    rule: TimeRule,
    report: Report,
    sandboxes: Sandboxes,
    offers: Offers,
    announce: Callable[[str], object],
) -> int:
    """The rows' files must be in the store."""
    references = [it for it in rows.programs if is_reference(it)]
    if not (references and rows.tests):
        if references:
            raise PackageError(
                " ".join([_("The package states no time limit, and has no test to derive one from."), _(CURE)])
            )
        raise PackageError(
            " ".join([_("The package states no time limit, and has no accepted solution to derive one from."), _(CURE)])
        )
    rules, items, timings = _provisional_rules(rows), _largest_first(rows.tests), []
    with open_referee(sandboxes, rules) as referee:
        for number, program in enumerate(references, 1):
            announce(
                _("Timing {program} ({number} of {count})").format(
                    program=program, number=number, count=len(references)
                )
            )
            code = runnable(program, offers)
            lacking = _("is in {language}, which this site lacks").format(language=code.language)
            timings.append(
                _time(sandboxes, code, rules, referee, items)
                if offers(code.language)
                else Timing(code.name, failure=lacking)
            )
    left_out = [
        _("{name}: {failure}, so it does not count for the time limit.").format(name=it.name, failure=it.failure)
        for it in timings
        if it.failure
    ]
    if not (passed := [timing for timing in timings if not timing.failure]):
        raise PackageError(
            *left_out, " ".join([_("The package states no time limit, and no accepted solution passes."), _(CURE)])
        )
    slowest = max(passed, key=lambda timing: timing.slowest_ms)
    limit_ms = limit_by_rule_ms(slowest.slowest_ms, rule)
    report.notes += [_how(limit_ms, slowest, rule), *left_out]
    report.notes += [
        _("{name}: is slow, so it was timed on only the largest {tests_run:,} of {count:,} tests.").format(
            name=it.name, tests_run=it.tests_run, count=len(items)
        )
        for it in passed
        if it.tests_run < len(items)
    ]
    return limit_ms


def _provisional_rules(rows: Rows) -> Rules:
    rules = rules_of(Problem(**rows.fields), rows.programs)
    memory_mb = max([rules.allowance.memory_mb, *(group.memory_limit_mb or 0 for group in rules.groups)])
    return replace(rules, allowance=replace(rules.allowance, memory_mb=memory_mb), groups=(), stop_at_failure=True)


def _largest_first(tests: Sequence[Test]) -> dict[Item, str]:
    """Each different test once, with its name. The largest are the likeliest to be slow, and there may be no time left
    for the last.
    """
    items: dict[Item, str] = {}
    for test in sorted(tests, key=lambda test: -store.path(test.input_hash).stat().st_size):
        items.setdefault(Item(item_of(test).case), str(test))
    return items


def _time(sandboxes: Sandboxes, code: Code, rules: Rules, referee: Referee, items: dict[Item, str]) -> Timing:
    with marking(sandboxes, code, rules, referee, list(items)) as marks:
        if not marks.compiled:
            return Timing(code.name, failure=_("does not compile"))
        times_ms, deadline = [], time.monotonic() + SECONDS_FOR_A_REFERENCE
        for index, outcome in marks.outcomes:
            if outcome.verdict != Verdict.AC:
                failure = _("gets {verdict} on {test}")
                if outcome.verdict == Verdict.TLE:
                    failure = _("gets {verdict} on {test} with {seconds} s allowed")
                facts = {
                    "verdict": outcome.verdict,
                    "test": list(items.values())[index],
                    "seconds": PROVISIONAL_MS // 1000,
                }
                return Timing(code.name, failure=failure.format(**facts))
            times_ms.append(outcome.time_ms)
            if time.monotonic() > deadline:
                break
    # A language with a factor gets that much more than the limit.
    return Timing(code.name, max(times_ms) / (for_language(rules.time_factors, code.language) or 1), len(times_ms))


def _how(limit_ms: int, slowest: Timing, rule: TimeRule) -> str:
    rounded = (
        _("rounded up to a multiple of {step:g} s")
        if rule.rounding == "up"
        else _("rounded to a multiple of {step:g} s")
    )
    return _(
        "The package states no time limit, so it is {limit:g} s: {multiplier:g} times the {slowest:.3f} s of the "
        "slowest accepted solution, {name}, {rounded}, and kept between {least} and {most} s."
    ).format(
        limit=limit_ms / 1000,
        multiplier=rule.multiplier,
        slowest=slowest.slowest_ms / 1000,
        name=slowest.name,
        rounded=rounded.format(step=rule.step_ms / 1000),
        least=LEAST_MS // 1000,
        most=MOST_MS // 1000,
    )
