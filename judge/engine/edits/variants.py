"""Run edited variants of one program, each try in a fresh process, and judged by the problem's referee."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from dataclasses import dataclass, field, replace
from functools import partial
from itertools import groupby

from judge.engine.assessing import Referee
from judge.engine.cases import Case
from judge.engine.code import Code, Sandboxes
from judge.engine.edits import builds
from judge.engine.edits.builds import Refused, Subject
from judge.engine.edits.edit import Edit
from judge.engine.edits.runs import Runs, Try, not_compiled
from judge.engine.edits.shelf import Shelf
from judge.engine.languages import LANGUAGES
from judge.engine.rules import Rules
from judge.engine.verdicts import Outcome, Verdict

EDITS_PER_BUILD = 800
FEWEST_TO_HALVE = 4
OPEN_BATCHES = 6
OPEN_ALONE = 8  # to keep going back to more edits than this that need their own build is to compile each time
TIMES_SLOWER = 3
SPARE_MS = {"java": 150, "pypy": 150}  # beyond that, for noise
USUAL_SPARE_MS = 20


@dataclass(eq=False)
class _Batch:
    edits: list[Edit]
    unedited: dict[Case, Outcome] = field(default_factory=dict)


class Variants:
    """Nothing is built until it is needed. Edits are built together with their neighbours in the list, so it pays to
    try them roughly in that order. One that does not compile gets CE.
    """

    def __init__(self, subject: Subject, edits: Sequence[Edit]) -> None:
        self._subject, self._language = subject, subject.code.language
        self._together, self._alone, self._plain = Shelf(OPEN_BATCHES), Shelf(OPEN_ALONE), Shelf(1)
        self._originals: dict[Case, Outcome] = {}
        self._batches: dict[Edit, _Batch] = {}
        self._invalid: set[Edit] = set()
        self._forks = bool(LANGUAGES[self._language].forks)
        self._build = builds.loaded_at_run_time if self._forks else builds.compiled_together
        self._loader = _Batch([]) if self._forks else None  # it serves any edit
        self.expect(edits)

    def expect(self, edits: Sequence[Edit]) -> None:
        """Further edits that will be tried."""
        if not self._forks:
            hosted = [edit for edit in edits if edit.host]
            for start in range(0, len(hosted), EDITS_PER_BUILD):
                self._gather(hosted[start : start + EDITS_PER_BUILD])

    def original(self, case: Case) -> Outcome:
        """Of the program as it was written, built as a submission is. It is run once for each case."""
        if case not in self._originals:
            self._originals[case] = self._built_alone(None)(None, case)
        return self._originals[case]

    def quick_outcome(self, edit: Edit, case: Case) -> Outcome | None:
        """Under a time limit scaled from the original's time. None means too slow for that, and proves nothing."""
        run, usual_ms = self._program(edit, case)
        limit_ms = TIMES_SLOWER * usual_ms + SPARE_MS.get(self._language, USUAL_SPARE_MS)
        if limit_ms >= self._limit_ms(case):
            return self.outcome(edit, case)
        outcome = run(edit, self._limited(case, limit_ms))
        cut_short = outcome.verdict == Verdict.TLE or (outcome.verdict == Verdict.OLE and outcome.time_ms > limit_ms)
        return None if cut_short else outcome

    def outcome(self, edit: Edit, case: Case) -> Outcome:
        """Under the problem's limit, stretched by as much as holding other edits slows the program."""
        run, usual_ms = self._program(edit, case)
        spare_ms = SPARE_MS.get(self._language, USUAL_SPARE_MS)
        slowed = max(1, (usual_ms + spare_ms) / (self.original(case).time_ms + spare_ms))
        return run(edit, self._limited(case, round(self._limit_ms(case) * slowed)))

    def screen(self, tries: Sequence[Try]) -> Iterator[Outcome]:
        """Many at once, each stopped soon after its `cut_ms`. To stop early is to be done with all variants.

        The original is not run beside them, so whatever passes here is still to be judged as a submission.
        """
        for program, group in groupby(tries, lambda one: self._batch_of(one.edit) or one.edit):
            sent = [self._cut(one) for one in group]
            if not isinstance(program, _Batch):
                runs = None if program in self._invalid else self._built_alone(program)
                yield from runs.many(sent) if runs else (not_compiled() for _ in sent)
            elif runs := self._built_together(program):
                yield from runs.many(sent)
            else:
                yield from self.screen(sent)

    def needs_own_build(self, edit: Edit) -> bool:
        """Then its first try costs a compile. This can turn true when its batch is built."""
        return not self._batch_of(edit) and edit not in self._invalid

    def forget(self, case: Case) -> None:
        """For a case that will not come again."""
        for known in (self._originals, *(batch.unedited for batch in {self._loader, *self._batches.values()} if batch)):
            known.pop(case, None)

    def close(self) -> None:
        with closing(self._together), closing(self._alone):
            self._plain.close()

    def _program(self, edit: Edit, case: Case) -> tuple[Callable[[Edit, Case], Outcome], int]:
        """With the time that it takes unedited."""
        original = self.original(case)
        while batch := self._batch_of(edit):
            if not (run := self._built_together(batch)):
                continue
            if case not in batch.unedited:
                batch.unedited[case] = run(None, case)
            # Where merely holding the edits changes the verdict, what they do there says nothing.
            if batch.unedited[case].verdict == original.verdict:
                return run, batch.unedited[case].time_ms
            break
        if edit in self._invalid:
            return lambda *_: not_compiled(), 0
        return self._built_alone(edit), original.time_ms

    def _batch_of(self, edit: Edit | None) -> _Batch | None:
        return self._loader or (self._batches.get(edit) if edit else None)

    def _built_alone(self, edit: Edit | None) -> Runs:
        return (self._alone if edit else self._plain).get(edit, partial(builds.alone, self._subject, edit))

    def _built_together(self, batch: _Batch) -> Runs | None:
        """With None, its edits have been given to other batches, or to none."""
        try:
            return self._together.get(batch, partial(self._build, self._subject, batch.edits))
        except Refused as refusal:
            self._loader = None
            self._split(batch, refusal)
            return None

    def _cut(self, one: Try) -> Try:
        if not 0 < one.cut_ms < (limit_ms := self._limit_ms(one.case)):
            return one._replace(cut_ms=0)
        # The runner would try a program again that ended itself just over the limit.
        return one._replace(case=self._limited(one.case, min(limit_ms, one.cut_ms + USUAL_SPARE_MS * self._forks)))

    def _split(self, batch: _Batch, refusal: Refused) -> None:
        for edit in batch.edits:
            del self._batches[edit]
        self._invalid |= refusal.invalid
        if blamed := refusal.invalid | refusal.unswitchable:
            self._gather([edit for edit in batch.edits if edit not in blamed])
        elif len(batch.edits) >= FEWEST_TO_HALVE:
            self._gather(batch.edits[: len(batch.edits) // 2])
            self._gather(batch.edits[len(batch.edits) // 2 :])

    def _gather(self, edits: Sequence[Edit]) -> None:
        self._batches |= dict.fromkeys(edits, _Batch(list(edits)))

    def _limit_ms(self, case: Case) -> int:
        return (case.allowance or self._subject.rules.allowance_for(self._language)).time_ms

    def _limited(self, case: Case, time_ms: int) -> Case:
        allowance = case.allowance or self._subject.rules.allowance_for(self._language)
        return replace(case, allowance=replace(allowance, time_ms=time_ms))


@contextmanager
def open_variants(
    sandboxes: Sandboxes, code: Code, rules: Rules, referee: Referee, edits: Sequence[Edit]
) -> Iterator[Variants]:
    with closing(Variants(Subject(sandboxes, code, rules, referee), edits)) as variants:
        yield variants
