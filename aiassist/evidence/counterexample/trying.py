"""Decide whether the program fails on one input: validate it, have it answered, and judge the program's output."""

import io
from contextlib import ExitStack
from dataclasses import dataclass, replace
from pathlib import Path
from tempfile import TemporaryDirectory

from django.utils.functional import cached_property

from aiassist.evidence.counterexample import arguments
from aiassist.evidence.counterexample.authority import peer_of, references_of, run_reference
from aiassist.evidence.counterexample.samples import Samples, small_input
from aiassist.evidence.scene import KnownTest, Scene
from authoring.strength.inputs import as_stored
from authoring.strength.witnesses import is_by_a_model
from judge.engine.cases import Case
from judge.engine.code import Code, ProblemFault
from judge.engine.grade import Grading
from judge.engine.marking import grading
from judge.engine.plan import Allowance
from judge.engine.verdicts import Outcome, Verdict
from problems.packages.values import faults_of_answer

# A small input takes a right program next to no time, so most runs get far less than the problem allows.
QUICK_MS = {"java": 500, "pypy": 300, "javascript": 300}
USUAL_QUICK_MS = 60
ANSWER_BYTES = 1 << 16
MOST_STOPPED_RUNS = 10
MOST_OVERRUN_MS = 1000
STOPPED = (Verdict.TLE, Verdict.OLE, Verdict.MLE)


@dataclass(frozen=True)
class Failure:
    given: bytes
    expected: bytes
    outcome: Outcome
    peer: KnownTest  # whose settings it is judged with
    is_sure: bool  # a validator accepts the input, or it is a sample or a generator's output, unchanged


class Trier:
    def __init__(self, scene: Scene, stack: ExitStack) -> None:
        self._scene, self._stack, self._rules = scene, stack, scene.bench.rules
        self._references, self._stopped_runs = references_of(scene), 0
        self._tried: set[bytes] = set()
        self.samples = Samples(scene)

    @property
    def can_answer(self) -> bool:
        """No answer rests on one of a model's programs alone."""
        return len(self._references) > 1 or any(not is_by_a_model(code.name) for code in self._references)

    @property
    def is_spent(self) -> bool:
        return self._scene.seconds_left <= 0 or self._stopped_runs >= MOST_STOPPED_RUNS

    def is_new(self, given: bytes) -> bool:
        return given not in self._tried

    def failure_on_sample(self, test: KnownTest) -> Failure | None:
        given, answer = small_input(test), test.case.answer
        if given is None or not answer or answer.stat().st_size > ANSWER_BYTES or self.is_spent:
            return None
        self._tried.add(given)
        return self._judged(given, answer.read_bytes(), test, is_sure=True)

    def failure(self, given: bytes, *, is_generated: bool = False) -> Failure | None:
        """None also for an input that was tried before, may not be shown, or has no answer that can be trusted."""
        is_sure = is_generated or bool(self._scene.bench.validators)
        if not self.is_new(given):
            return None
        self._tried.add(given)
        if not self._may_be_used(given, is_sure) or not (peer := peer_of(self._scene, given)):
            return None
        first, *others = self._references
        if (expected := self._answer(first, given)) is None:
            return None
        try:
            if not (failure := self._judged(given, expected, peer, is_sure)):
                return None
            witnesses = others if not is_sure else others[:1] if is_by_a_model(first.name) else []
            return failure if all(self._agrees(code, failure) for code in [first, *witnesses]) else None
        except ProblemFault:
            if is_sure:
                raise
            return None  # a checker need not survive an input that nothing has validated

    def confirmed(self, failure: Failure) -> Failure | None:
        """A run that was stopped early proves nothing until the program has had the problem's whole limits."""
        usual = self._rules.allowance_for(self._scene.code.language)
        allowance = failure.peer.case.allowance or usual
        if failure.outcome.verdict not in (Verdict.TLE, Verdict.OLE) and allowance.memory_mb == usual.memory_mb:
            return failure
        if failure.given == small_input(failure.peer) and failure.peer.verdict == failure.outcome.verdict:
            return failure
        is_stopped = failure.outcome.verdict in (Verdict.TLE, Verdict.OLE)
        if is_stopped and allowance.time_ms > 1000 * self._scene.seconds_left + MOST_OVERRUN_MS:
            return None
        outcome = self._program.outcome(self._case(failure.given, failure.expected, failure.peer, allowance))
        return None if outcome.verdict == Verdict.AC else replace(failure, outcome=outcome)

    def _may_be_used(self, given: bytes, is_sure: bool) -> bool:
        samples = self.samples
        if not self.can_answer or (samples.signature and arguments.read(given, samples.signature) is None):
            return False
        return (is_sure or samples.likeness.admits(given)) and not samples.is_hidden(given)

    def _judged(self, given: bytes, expected: bytes, peer: KnownTest, is_sure: bool) -> Failure | None:
        if not self._program.compiled:
            return None
        outcome = self._program.outcome(self._case(given, expected, peer, self._quick(self._scene.code)))
        self._stopped_runs += outcome.verdict in STOPPED
        # A program that was judged wrong, and is slow as well, is to be shown where it is wrong.
        is_beside_the_point = outcome.verdict in STOPPED and not any(it.verdict in STOPPED for it in self._scene.tests)
        if outcome.verdict == Verdict.AC or is_beside_the_point:
            return None
        return Failure(given, expected, outcome, peer, is_sure)

    def _answer(self, reference: Code, given: bytes) -> bytes | None:
        ran = run_reference(self._scene, reference, given, replace(self._quick(reference), output_bytes=ANSWER_BYTES))
        signature = self.samples.signature
        return None if ran.failure or (signature and faults_of_answer(signature, ran.stdout)) else as_stored(ran.stdout)

    def _agrees(self, reference: Code, failure: Failure) -> bool:
        if reference is self._references[0]:
            printed: bytes | None = failure.expected  # which a checker may still reject
        else:
            printed = self._answer(reference, failure.given) if self._scene.seconds_left > 0 else None
        case = self._case(failure.given, failure.expected, failure.peer, None)
        return printed is not None and self._scene.bench.referee.assess(case, io.BytesIO(printed)).accepted

    def _quick(self, code: Code) -> Allowance:
        whole = self._rules.allowance_for(code.language)
        return replace(whole, time_ms=min(whole.time_ms, QUICK_MS.get(code.language, USUAL_QUICK_MS)))

    def _case(self, given: bytes, expected: bytes, peer: KnownTest, allowance: Allowance | None) -> Case:
        self._answer_file.write_bytes(expected)
        return Case(given, self._answer_file, peer.case.args, allowance)

    @cached_property
    def _answer_file(self) -> Path:
        return Path(self._stack.enter_context(TemporaryDirectory(prefix="assay-counterexample-")), "answer")

    @cached_property
    def _program(self) -> Grading:
        """In a sandbox that never holds a hidden test, so that its output can be shown."""
        scene = self._scene
        return self._stack.enter_context(grading(scene.sandboxes, scene.code, self._rules, scene.bench.referee))
