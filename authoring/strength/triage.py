"""Run the reference, and then its mutants, on the problem's tests."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from django.utils.translation import gettext as _

from authoring.snapshot import Snapshot
from authoring.strength.findings import CannotRun, Fate, Findings, Mark, Survivor
from judge.engine.cases import Case
from judge.engine.code import Code
from judge.engine.edits.edit import Edit
from judge.engine.edits.variants import Variants
from judge.engine.rules import Rules
from judge.engine.scoring import Tally
from judge.engine.verdicts import Outcome, Verdict
from judge.rulebook import item_of, prefetch_tests
from problems import store

QUICK_TIMEOUTS = 2  # after these, a mutant waits for the real limit
START_MS = 2
BYTES_PER_MS = 200_000


def loses_marks(outcome: Outcome, reference: Outcome) -> bool:
    if outcome.verdict != Verdict.AC:
        return True
    shares = (outcome.fraction, reference.fraction), (outcome.points, reference.points)
    return any(own is not None and own < (1 if best is None else best) for own, best in shares)


class Triage:
    """Each method yields after every run."""

    def __init__(
        self,
        findings: Findings,
        snapshot: Snapshot,
        rules: Rules,
        code: Code,
        edits: Sequence[Edit],
        variants: Variants,
    ) -> None:
        self._findings, self._snapshot, self._rules = findings, snapshot, rules
        self._code, self._edits, self._variants = code, edits, variants
        prefetch_tests(snapshot.tests)
        self._cases: list[Case] = [
            replace(item_of(test).case, allowance=rules.allowance_for(code.language, test.group))
            for test in snapshot.tests
        ]
        self._bytes = [store.path(test.input_hash).stat().st_size for test in snapshot.tests]
        self._tries: Counter[int] = Counter()
        self._kills: Counter[int] = Counter()
        self._kills_by_line: dict[int, Counter[int]] = defaultdict(Counter)

    def check_reference(self) -> Iterator[None]:
        marks, name = self._findings.marks, self._code.name
        for case in self._cases[len(marks) :]:
            if (outcome := self._variants.original(case)).verdict == Verdict.CE:
                raise CannotRun(
                    _("The reference “{name}” does not compile.\n{note}").format(name=name, note=outcome.note)
                )
            marks.append(Mark.model_validate(outcome, from_attributes=True))
            if outcome.verdict != Verdict.AC and not self._rules.groups:
                break
            yield
        if self._tally({}).verdict != Verdict.AC:
            index, mark = next(entry for entry in enumerate(marks) if entry[1].verdict != Verdict.AC)
            raise CannotRun(
                _(
                    "The reference “{name}” gets {verdict} on “{test}”. It must pass before its mutants can tell "
                    "anything."
                ).format(name=name, verdict=mark.verdict, test=self._snapshot.name_of(index))
            )

    def try_untried(self) -> Iterator[None]:
        return self._try_all(Fate.UNTRIED)

    def settle_slow(self) -> Iterator[None]:
        return self._try_all(Fate.SLOW)

    def _try_all(self, fate: Fate) -> Iterator[None]:
        for mutant in [mutant for mutant, its in enumerate(self._findings.fates) if its == fate]:
            yield from self._try(mutant, patient=fate == Fate.SLOW)
            yield

    def _try(self, mutant: int, patient: bool) -> Iterator[None]:
        findings, edit = self._findings, self._edits[mutant]
        attempt = self._variants.outcome if patient else self._variants.quick_outcome
        known: dict[Case, Outcome | None] = {}  # groups often share tests
        losses: dict[int, Outcome] = {}
        timeouts = 0
        for index in sorted(range(len(self._cases)), key=lambda index: -self._promise(index, edit)):
            if (case := self._cases[index]) not in known:
                if known:
                    yield
                known[case] = attempt(edit, case)
                findings.tries += 1
                self._tries[index] += 1
            if (outcome := known[case]) is None:
                if (timeouts := timeouts + 1) == QUICK_TIMEOUTS:
                    break
            elif outcome.verdict == Verdict.CE:
                findings.fates[mutant] = Fate.INVALID
                return
            elif loses_marks(outcome, self._reference(index)):
                losses[index] = outcome
                # A test may count for nothing, as a sample does outside all groups.
                if self._tally(losses).score < self._tally({}).score:
                    self._kills[index] += 1
                    self._kills_by_line[edit.line][index] += 1
                    findings.fates[mutant] = Fate.KILLED
                    return
        findings.fates[mutant] = Fate.SLOW if timeouts else Fate.SURVIVED
        if not timeouts:
            findings.survivors[mutant] = Survivor.of(edit, self._code.source)

    def _promise(self, index: int, edit: Edit) -> float:
        """The chance that the test kills, for its cost."""
        chance = (self._kills[index] + self._kills_by_line[edit.line][index] * 3 + 1) / (self._tries[index] + 2)
        return chance / (START_MS + self._findings.marks[index].time_ms + self._bytes[index] / BYTES_PER_MS)

    def _reference(self, index: int) -> Outcome:
        return Outcome(memory_kb=0, **vars(self._findings.marks[index]))

    def _tally(self, losses: dict[int, Outcome]) -> Tally:
        """As if all other tests went as they do for the reference."""
        tally = Tally(self._rules.groups, [(test.group, test.weight) for test in self._snapshot.tests])
        for index in range(len(self._findings.marks)):
            tally.add(index, losses.get(index) or self._reference(index))
        return tally
