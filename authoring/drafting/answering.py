"""Run the references and both of the model's solutions on the valid inputs, and compare what they print."""

import shlex
from typing import IO

from django.utils.translation import gettext as _

from authoring.adding import misfit
from authoring.drafting.desk import TEXT_CHARS, Desk
from authoring.drafting.screening import is_over_limit
from authoring.drafting.sheet import PREFIX, SOLUTIONS, Candidate, Output, Part, State
from authoring.drafting.trust import state_of
from authoring.turns import Steps
from judge.engine.assessing import Assessment, Referee
from judge.engine.cases import Case
from judge.engine.code import Code, ProblemFault
from judge.engine.marking import grading
from judge.engine.verdicts import Verdict
from problems import store
from problems.packages.text import chunks
from problems.testdata import store_test_text

MOST_OVER_LIMIT = 3  # generated inputs, after which a program is spared the larger ones


def answer(desk: Desk) -> Steps:
    sheet = desk.sheet
    programs: list[tuple[Code, Part | None]] = []
    if desk.validators and all(map(sheet.usable, SOLUTIONS)):
        programs += [(code, None) for code in desk.bench.references]
        programs += [(desk.code(part), part) for part in SOLUTIONS]
    valid = [candidate for candidate in sheet.candidates if candidate.state != State.INVALID]
    for code, part in programs[sheet.solutions_run :] if valid else ():
        yield from _run(desk, code, part, valid)
        sheet.solutions_run += 1
    for candidate in valid:
        if not candidate.state:
            _compare(desk, candidate)
            candidate.state, candidate.reason = state_of(candidate, sheet, validated=bool(desk.validators))
            kept = store.path(candidate.answer_hash) if candidate.state == State.KEPT else None
            if fault := misfit(desk.snapshot.problem, answer=kept):
                candidate.state, candidate.reason = State.INVALID, fault[:TEXT_CHARS]
            yield _("Comparing the outputs")


def _run(desk: Desk, code: Code, part: Part | None, valid: list[Candidate]) -> Steps:
    if not desk.offers(code.language):
        desk.sheet.notes.append(
            _("The reference “{name}” was left out: this site lacks {language}.").format(
                name=code.name, language=code.language
            )
        )
        return
    hashes = []

    def keep(_case: Case, output: IO[bytes]) -> Assessment:
        hashes.append(store.put(chunks(output)))
        return Assessment(True)

    who = {"program": code.name, "part": part, "independent": not (part or code.name.startswith(PREFIX))}
    # Every valid input has an output of each earlier program, so those with one more have this program's too.
    place = len(valid[-1].outputs)
    with grading(desk.sandboxes, code, desk.bench.rules, Referee(keep)) as program:
        if not program.compiled:
            desk.sheet.notes.append(
                _("The reference “{name}” was left out: it does not compile.").format(name=code.name)
            )
            return
        for candidate in [it for it in valid if len(it.outputs) == place]:
            too_large = sum(it.outputs[place].over_limit for it in valid if it.generated and len(it.outputs) > place)
            if candidate.generated and too_large >= MOST_OVER_LIMIT:
                found = {
                    "verdict": Verdict.TLE,
                    "over_limit": True,
                    "note": _("Not run: smaller inputs were too much."),
                }
            else:
                given = store.path(candidate.input_hash)
                outcome = program.outcome(Case(given, answer=given))  # only a case with an answer reaches a referee
                note = f"{outcome.note}\n{outcome.stderr[-TEXT_CHARS:]}".strip() if outcome.note else ""
                found = {"verdict": outcome.verdict, "over_limit": is_over_limit(outcome), "note": note}
            candidate.outputs.append(Output.model_validate(who | found | {"hash": hashes.pop() if hashes else ""}))
            if candidate is not valid[-1]:  # or the next turn could not tell this program from the next
                yield (
                    _("Running the {name} on the new inputs") if part else _("Running {name} on the new inputs")
                ).format(name=code.name)


def _compare(desk: Desk, candidate: Candidate) -> None:
    """The answer is the first output, which is a reference's where there is one."""
    if not (finished := [output for output in candidate.outputs if output.hash]):
        return
    candidate.answer_hash = _as_answer(finished[0])
    for output in candidate.outputs:
        output.differs = not _agree(desk, candidate, finished[0], output) if output.hash else not output.over_limit
    # Two that are each within a tolerance of a third need not be within it of each other.
    own = [output for output in finished if output.part and not output.differs]
    if len(own) == len(SOLUTIONS) and not _agree(desk, candidate, *own):
        own[0].differs = own[1].differs = True


def _agree(desk: Desk, candidate: Candidate, first: Output, second: Output) -> bool:
    """Each must be right with the other as the answer: a checker may accept whatever is at least as good."""
    found = []
    for args in {place.checker_args for place in desk.places}:
        for expected, output in ((first, second), (second, first)):
            case = Case(store.path(candidate.input_hash), store.path(_as_answer(expected)), tuple(shlex.split(args)))
            try:
                with store.path(output.hash).open("rb") as printed:
                    found.append(desk.bench.referee.assess(case, printed))
            except ProblemFault as fault:  # as when an output beats the answer
                second.note = str(fault)[:TEXT_CHARS]
                return False
            if not found[-1].accepted or found[-1].fraction not in (None, 1):
                second.note = (found[-1].remark or found[-1].note)[:TEXT_CHARS]
                return False
        if found[-1].points != found[-2].points:
            return False
    return True


def _as_answer(output: Output) -> str:
    with store.path(output.hash).open("rb") as printed:
        return store_test_text(printed)
