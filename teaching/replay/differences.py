"""Say how two editions differ."""

from collections.abc import Iterator, Sequence
from typing import Any

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, ngettext, pgettext

from accounts.locales import listed
from judge.reasons import reason_for_change
from problems.models import Problem, Program
from teaching.replay.editions import RULES, Edition

MOST_NAMES = 8
LIMITS = ("time_limit_ms", "memory_limit_mb", "output_limit_mb", "time_factors")
TEST_PARTS = {
    "input_hash": gettext_lazy("New input"),
    "answer_hash": gettext_lazy("New answer"),
    "is_sample": gettext_lazy("Now shown or hidden"),
    "group": gettext_lazy("Moved to another group"),
    "weight": gettext_lazy("New weight"),
    "checker_args": gettext_lazy("New checker arguments"),
    "validator_args": gettext_lazy("New validator arguments"),
    "name": gettext_lazy("Renamed"),
}


def differences(base: Edition, draft: Edition) -> list[str]:
    """For the problem's teachers. A test goes by its number in the base, unless it is new."""
    statement = [] if draft.statement == base.statement else [_("The statement is reworded.")]
    return [*_of_tests(base, draft), *_of_rules(base, draft), *_of_referees(base, draft), *statement]


def told_to_students(base: Edition, draft: Edition) -> str:
    """It names nothing that is hidden."""
    rules = {name for name in RULES if base.rules[name] != draft.rules[name]}
    changed = {
        "tests": [it.row for it in base.tests] != [it.row for it in draft.tests],
        "limits": rules & set(LIMITS),
        "way of judging": rules - set(LIMITS) or base.referees_in_use != draft.referees_in_use,
        "statement": base.statement != draft.statement,
    }
    return reason_for_change([part for part, differs in changed.items() if differs])


def _of_tests(base: Edition, draft: Edition) -> Iterator[str]:
    before = {test.id: test for test in base.tests}
    after = {test.id: test for test in draft.tests if test.id}
    labels = {test.id: _label(number, test.name) for number, test in enumerate(base.tests, 1)}
    lists = {
        pgettext("tests", "Added"): [
            _label(number, test.name) for number, test in enumerate(draft.tests, 1) if not test.id
        ],
        pgettext("tests", "Removed"): [label for pk, label in labels.items() if pk not in after],
    }
    for part, words in TEST_PARTS.items():
        lists[str(words)] = [
            labels[pk] for pk, test in after.items() if getattr(test, part) != getattr(before[pk], part)
        ]
    yield from (
        _("{what}: {tests}.").format(what=words, tests=_tests(names)) for words, names in lists.items() if names
    )
    if [pk for pk in before if pk in after] != list(after):
        yield _("The tests run in another order.")


def _label(number: int, name: str) -> str:
    return f"{number} “{name}”" if name else str(number)


def _tests(labels: Sequence[str]) -> str:
    names, more = listed(labels[:MOST_NAMES]), len(labels) - MOST_NAMES
    if more > 0:
        return _("tests {names} and {more:,} more").format(names=names, more=more)
    return ngettext("test {names}", "tests {names}", len(labels)).format(names=names)


def _of_rules(base: Edition, draft: Edition) -> Iterator[str]:
    for name in RULES:
        if (before := base.rules[name]) == (after := draft.rules[name]):
            continue
        if name == "groups":
            by_name = ({group["name"]: group for group in groups} for groups in (before, after))
            yield from list(_of_parts(_("The group “{name}”"), *by_name)) or [_("The groups are in another order.")]
        elif name == "frames":
            yield from _of_parts(_("The starter or hidden code for {name}"), before, after)
        else:
            label = str(getattr(Problem._meta.get_field(name), "verbose_name", name))
            yield _("{what}: {before} → {after}.").format(
                what=label[0].upper() + label[1:], before=_in_words(before), after=_in_words(after)
            )


def _of_referees(base: Edition, draft: Edition) -> Iterator[str]:
    by_role = ({Program.Role(it.role).label.lower(): it for it in edition.referees} for edition in (base, draft))
    return _of_parts(pgettext("checker or interactor", "The {name}"), *by_role)


def _of_parts(pattern: str, before: dict[str, Any], after: dict[str, Any]) -> Iterator[str]:
    for key in before | after:
        part = pattern.format(name=key)
        if key not in before:
            yield _("{part} is added.").format(part=part)
        elif key not in after:
            yield _("{part} is removed.").format(part=part)
        elif before[key] != after[key]:
            yield _("{part} is changed.").format(part=part)


def _in_words(value: Any) -> str:
    if isinstance(value, bool):
        return _("yes") if value else _("no")
    if isinstance(value, dict):
        value = ", ".join(f"{key} {each:g}" for key, each in value.items())
    return _("none") if value is None or value == "" else str(value)
