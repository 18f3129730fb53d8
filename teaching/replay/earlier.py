"""What a submission's stored results say about a draft: which tests need no run, and which differences are noise."""

from collections.abc import Iterator, Sequence
from dataclasses import fields
from typing import Any

from django.utils.functional import cached_property

from judge.engine.rules import Rules
from judge.engine.verdicts import Outcome, Verdict
from problems.models import Program
from teaching.replay.editions import Edition, TestEntry

Results = Sequence[dict[str, Any]]
OUTCOME_FIELDS = {field.name for field in fields(Outcome)}


class Precedent:
    """An edition on which submissions were judged, beside the draft."""

    def __init__(self, old: Edition, draft: Edition, rules: Rules) -> None:
        self._old, self._draft, self._rules = old, draft, rules
        self._samples = {test.input_hash for test in draft.tests if test.is_sample}

    def reusable(self, results: Results) -> dict[int, Outcome]:
        """By the draft's index. Each test runs in a process of its own, so the other tests have no part in it."""
        if not self._old.has_rules_of(self._draft):
            return {}
        stored = {_as_judged(test): result for test, result in _paired(self._old, results)}
        return {
            index: Outcome(**{name: result[name] for name in OUTCOME_FIELDS & result.keys()})
            for index, test in enumerate(self._draft.tests)
            if (result := stored.get(_as_judged(test))) and self._is_complete(result, test)
        }

    def differs_by_timing(self, language: str, before: Results, after: Results) -> bool:
        """Whether an input ran out of time though it had as long as before, or ended though it had no longer."""
        if _as_run(self._old) != _as_run(self._draft):
            return False
        stored = {test.input_hash: (test, result["verdict"]) for test, result in _paired(self._old, before)}
        for test, result in _paired(self._draft, after):
            if test.input_hash not in stored:
                continue
            old_test, old_verdict = stored[test.input_hash]
            if (is_slow := result["verdict"] == Verdict.TLE) == (old_verdict == Verdict.TLE):
                continue
            if self._rules.interactor and _as_judged(test) != _as_judged(old_test):
                continue  # the conversation itself is another
            had = self._old_rules.allowance_for(language, old_test.group)
            has = self._rules.allowance_for(language, test.group)
            explained = has.time_ms < had.time_ms if is_slow else has.time_ms > had.time_ms
            if not explained and (has.memory_mb, has.output_bytes) == (had.memory_mb, had.output_bytes):
                return True
        return False

    @cached_property
    def _old_rules(self) -> Rules:
        return self._old.for_engine()

    def _is_complete(self, result: dict[str, Any], test: TestEntry) -> bool:
        """Only some results are stored whole. The rest lack their texts, and a checker's partial score."""
        may_be_partial = self._rules.groups and self._draft.referees_in_use
        is_shown = test.input_hash in self._samples  # a group may repeat a sample, and then the two share one outcome
        return "stdout" in result or (result["verdict"] == Verdict.AC and not is_shown and not may_be_partial)


def _paired(edition: Edition, results: Results) -> Iterator[tuple[TestEntry, dict[str, Any]]]:
    for number, result in enumerate(results, 1):
        yield edition.tests[result.get("number", number) - 1], result


def _as_judged(test: TestEntry) -> tuple[str, ...]:
    return test.input_hash, test.answer_hash, test.group, test.checker_args


def _as_run(edition: Edition) -> tuple[object, ...]:
    interactors = [it for it in edition.referees_in_use if it.role == Program.Role.INTERACTOR]
    return edition.rules["frames"], edition.rules["signature"], interactors
