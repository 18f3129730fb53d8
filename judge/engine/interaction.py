"""Run a program in conversation with a problem's interactor."""

import itertools
from dataclasses import dataclass, field, replace
from weakref import WeakSet

from judge.engine.assessing import Assessment, Attempt
from judge.engine.build import as_text
from judge.engine.cases import Case
from judge.engine.checkers import Arbiter
from judge.engine.code import ProblemFault
from judge.engine.failures import failure_of_conversation, failure_of_run, is_endless
from judge.engine.languages import Language
from judge.engine.protocols import OUTPUT
from judge.engine.verdicts import Verdict
from sandbox.box import Box
from sandbox.conversation import Conversation, converse
from sandbox.steps import Command, Measurement

TRIES_OF_A_CLOSE_CALL = 3


@dataclass(frozen=True)
class Interaction:
    interactor: Arbiter
    checker: Arbiter | None  # of the file that a testlib interactor writes
    # Those of programs that would not stop talking, and so could take minutes over each of their tests.
    _warned: WeakSet[Box] = field(default_factory=WeakSet)

    def attempt(self, box: Box, command: Command, language: Language, case: Case, shown_bytes: int) -> Attempt:
        command = replace(command, stdin=b"")  # the input is the interactor's alone
        for _ in range(TRIES_OF_A_CLOSE_CALL):
            attempt = self._try(box, command, language, case, shown_bytes)
            if attempt.verdict != Verdict.TLE or attempt.run.stopped_for:
                break
        return attempt

    def _try(self, box: Box, command: Command, language: Language, case: Case, shown_bytes: int) -> Attempt:
        hosting = self.interactor.command(case, None)

        def own_failure(run: Measurement) -> tuple[Verdict, str] | None:
            return failure_of_run(run, command.limits, language, as_text(run.stderr), None)

        def is_content(run: Measurement) -> bool:
            try:
                said = self.interactor.assessment(run, hosting, case)
            except ProblemFault:
                return False
            return said.accepted or bool(said.fraction)

        went_well = (lambda run: not own_failure(run), is_content)
        host = self.interactor.tool.box, hosting
        with converse((box, command), host, went_well, shown_bytes, box in self._warned) as talk:
            if is_endless(talk):
                self._warned.add(box)
            if failure := failure_of_conversation(talk, own_failure(talk.guest), is_content(talk.host)):
                verdict, said = failure[0], Assessment(False, failure[1])
            else:
                said = self._last_word(talk.host, hosting, case)
                verdict = Verdict.AC if said.accepted else Verdict.WA
        shown = _transcript(talk)
        return Attempt(talk.guest, verdict, said, shown[:shown_bytes], max(len(shown), talk.said_bytes) > shown_bytes)

    def _last_word(self, run: Measurement, hosting: Command, case: Case) -> Assessment:
        said = self.interactor.assessment(run, hosting, case)
        if self.checker and OUTPUT in hosting.results and said.accepted and said.points is said.fraction is None:
            return self.checker.check(case, run.results.get(OUTPUT, b""))
        return said


def _transcript(talk: Conversation) -> bytes:
    """As in the ICPC format's sample interactions: `<` is what the program reads, and `>` what it writes."""
    return b"".join(
        (b"> " if is_program else b"< ") + line + b"\n"
        for is_program, pieces in itertools.groupby(talk.opening, key=lambda piece: piece[0])
        for line in b"".join(data for _, data in pieces).splitlines()
    )
