"""Make a test of a new input: have it validated, and answered by the reference."""

import shlex
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from tempfile import TemporaryDirectory

from django.utils.translation import gettext as _

from authoring.adding import misfit
from authoring.snapshot import Snapshot
from authoring.strength.findings import Findings
from authoring.strength.inputs import NOTE_CHARS, Candidate, as_stored
from authoring.strength.places import Place, places_in
from authoring.strength.witnesses import is_by_a_model, witnesses_to
from judge.engine.build import as_text
from judge.engine.cases import Case
from judge.engine.code import Code, ProblemFault, Sandboxes
from judge.engine.edits.variants import Variants
from judge.engine.grade import Grading
from judge.engine.marking import grading
from judge.engine.verdicts import Verdict
from judge.workbench import Workbench

SHARE_OF_THE_LIMIT = 0.5  # that the reference may take on a new test, unless it takes more on an old one
QUOTED_BYTES = 200


@dataclass(frozen=True)
class Answered:
    case: Case  # as it is judged in the last of the places, which is usually the widest
    places: list[Place]  # whose validator arguments accept it


class Answering:
    def __init__(
        self, findings: Findings, snapshot: Snapshot, bench: Workbench, code: Code, variants: Variants, stack: ExitStack
    ) -> None:
        self._findings, self._bench, self._code, self._variants = findings, bench, code, variants
        self._problem, self._places, self._stack = snapshot.problem, places_in(snapshot), stack
        self._witnesses = witnesses_to(code, snapshot, bench.offers)
        self._others: dict[str, Grading] = {}

    @contextmanager
    def answered(self, candidate: Candidate) -> Iterator[Answered | None]:
        with TemporaryDirectory(prefix="assay-strength-") as folder:
            given, answer = Path(folder, "input"), Path(folder, "answer")
            given.write_bytes(candidate.text)
            if not (places := self._places_for(candidate, given)):
                yield None
                return
            case = self._in_place(Case(given, answer), places[-1])
            try:
                # An interactor works the answer out by itself.
                printed = b"" if self._bench.rules.interactor else self._bench.answer(self._code, candidate.text)
                answer.write_bytes(as_stored(printed))
                outcome = self._variants.original(case)
                failure = (
                    ""
                    if outcome.verdict == Verdict.AC
                    else _("It gets {verdict}. {note}").format(verdict=outcome.verdict, note=outcome.note)
                )
                failure = failure or misfit(self._problem, answer=answer)
            except ProblemFault as fault:
                failure = str(fault)
            if failure:
                self._note(
                    "reference",
                    candidate,
                    _("The input from {origin} was left out, as the reference does not pass it. {reason}"),
                    failure,
                )
            yield None if failure else Answered(case, places)
            self._variants.forget(case)

    def groups_for(self, candidate: Candidate, answered: Answered, sandboxes: Sandboxes) -> list[str]:
        """Those in which the test would fail no right program, as far as the references can tell."""
        slowest_ms = max(mark.time_ms for mark in self._findings.marks)
        groups = []
        for place in answered.places:
            outcome = self._variants.original(case := self._in_place(answered.case, place))
            assert case.allowance
            in_time = outcome.time_ms <= max(slowest_ms, case.allowance.time_ms * SHARE_OF_THE_LIMIT)
            groups += [place.group] * (outcome.verdict == Verdict.AC and in_time)
        if not groups:
            self._note(
                "slow",
                candidate,
                _("The input from {origin} was left out, as the reference takes over half of the time limit on it."),
            )
        if groups and (doubt := self._doubt(answered, sandboxes)):
            self._note(doubt[0], candidate, _("The input from {origin} was left out: {reason}."), doubt[1])
            return []
        return groups

    def _doubt(self, answered: Answered, sandboxes: Sandboxes) -> tuple[str, str] | None:
        """A subject and a reason. As in a draft, no answer rests on one of a model's programs alone."""
        confirmed = not is_by_a_model(self._code.name)
        for witness in self._witnesses:
            if (other := witness.code).source not in self._others:
                built = grading(sandboxes, other, self._bench.rules, self._bench.referee)
                self._others[other.source] = self._stack.enter_context(built)
            if (program := self._others[other.source]).compiled:
                verdict = program.outcome(self._in_place(answered.case, answered.places[-1], other)).verdict
                if witness.disputes(verdict):
                    return "disagreement", _("the solution “{name}” gets {verdict}").format(
                        name=other.name, verdict=verdict
                    )
                confirmed |= verdict == Verdict.AC
        return (
            None if confirmed else ("unconfirmed", _("a model wrote the reference, and no second solution confirms it"))
        )

    def _places_for(self, candidate: Candidate, given: Path) -> list[Place]:
        unfit = misfit(self._problem, given)
        objection = cache(lambda args: unfit or self._bench.objection(candidate.text, args))
        places = [place for place in self._places if not objection(place.validator_args)]
        if not places and candidate.generated:
            self._note(
                "invalid",
                candidate,
                _("The input from {origin} is not valid: {reason}"),
                objection(self._places[-1].validator_args),
            )
        return places

    def _in_place(self, case: Case, place: Place, code: Code | None = None) -> Case:
        allowance = self._bench.rules.allowance_for((code or self._code).language, place.group)
        return replace(case, args=tuple(shlex.split(place.checker_args)), allowance=allowance)

    def _note(self, subject: str, candidate: Candidate, sentence: str, reason: str = "") -> None:
        note = sentence.format(origin=candidate.origin, reason=reason)[:NOTE_CHARS]
        if len(candidate.text) <= QUOTED_BYTES:
            note += "\n" + _("The input:") + f"\n{as_text(candidate.text).rstrip()}"
        self._findings.notes.setdefault(subject, note)
