"""Run a failed program beside the model's brute force, on the model's inputs. Nothing here decides a verdict."""

import contextlib
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

from django.utils.translation import gettext as _

from aiassist.evidence.counterexample.authority import peer_of
from aiassist.evidence.findings import Counterexample
from aiassist.evidence.scene import KnownTest, Scene
from judge import guarding
from judge.engine.cases import Case
from judge.engine.code import Code, ProblemFault
from judge.engine.grade import Grading
from judge.engine.marking import grading
from judge.engine.screening import Risk
from judge.engine.verdicts import Verdict
from problems.packages.signature import parse_signature
from problems.packages.values import faults_of_arguments

INPUT_BYTES = 400
OUTPUT_BYTES = 800
RUN_MS = 1000


class Unreliable(Exception):
    """The brute force is no witness. The message is for users."""


def first_disagreement(scene: Scene, brute_force: str, inputs: Sequence[str]) -> Counterexample | None:
    """The shortest. Neither program's sandbox ever holds a hidden test."""
    witness = Code(scene.code.language, brute_force)
    if guarding.screen(witness.language, witness.source).risk == Risk.HIGH:
        raise Unreliable(_("The guard stopped the model's brute force, so it was not used."))
    whole = scene.bench.rules.allowance_for(witness.language)
    quick = replace(whole, time_ms=min(whole.time_ms, RUN_MS))
    with _running(scene, witness) as brute, TemporaryDirectory(prefix="assay-witness-") as folder:
        samples = (test.case for test in scene.tests if test.visible)
        if not brute.compiled or any(brute.outcome(case).verdict != Verdict.AC for case in samples):
            raise Unreliable(_("The model's brute force fails the samples, so it was not used."))
        with _running(scene, scene.code) as program:
            answer = Path(folder, "answer")
            for given, peer in _admitted(scene, inputs) if program.compiled else ():
                answered = brute.outcome(Case(given, allowance=quick))
                if answered.verdict != Verdict.AC or answered.stdout_truncated:
                    continue
                answer.write_bytes(answered.stdout.encode())
                # A checker need not survive an input or an answer that a model made.
                with contextlib.suppress(ProblemFault):
                    outcome = program.outcome(Case(given, answer, peer.case.args, quick))
                    if outcome.verdict in (Verdict.WA, Verdict.RE):
                        validated = bool(scene.bench.validators)
                        return Counterexample(
                            given.decode(), answered.stdout, outcome.stdout, outcome.verdict, validated
                        )
    return None


def _running(scene: Scene, code: Code) -> contextlib.AbstractContextManager[Grading]:
    return grading(scene.sandboxes, code, scene.bench.rules, scene.bench.referee, shown_bytes=OUTPUT_BYTES)


def _admitted(scene: Scene, inputs: Sequence[str]) -> Iterator[tuple[bytes, KnownTest]]:
    """Each with the test whose settings it is judged with."""
    signature = scene.bench.rules.signature
    for given in sorted((text.encode() for text in inputs), key=len):
        if scene.seconds_left <= 0 or len(given) > INPUT_BYTES:
            return
        fits = not (signature and faults_of_arguments(parse_signature(signature), given))
        if fits and (peer := peer_of(scene, given)):
            yield given, peer
