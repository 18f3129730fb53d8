"""Try each of a model's programs on what the problem already has, before anything rests on it."""

from dataclasses import replace

from django.utils.translation import gettext as _

from authoring.drafting import inputs
from authoring.drafting.desk import TEXT_CHARS, Desk
from authoring.drafting.sheet import SOLUTIONS, Part, Proposal, State
from authoring.turns import Steps
from judge import guarding
from judge.engine.code import ProblemFault
from judge.engine.marking import marking
from judge.engine.screening import Risk
from judge.engine.verdicts import VERDICT_NAMES, Outcome, Verdict
from judge.rulebook import item_of, prefetch_tests
from judge.wording import worded_finding
from problems import store
from problems.testdata import preview

MOST_TOO_SLOW = 8  # tests, after which a brute force is spared the larger ones
GENERATOR_TRIES = 12
NONSENSE = (b"", b"? \x07 ?\n" * 3)


class Unusable(Exception):
    """A sentence for the teacher and, where that holds hidden data, another for the model."""


def screen(desk: Desk) -> Steps:
    prefetch_tests(desk.snapshot.tests)
    # A checker that fails on the problem's own answer ends the draft here, as no rewriting could help.
    first = desk.snapshot.tests[0]
    with store.path(first.answer_hash).open("rb") as answer:
        desk.bench.referee.assess(item_of(first).case, answer)
    for proposal in desk.sheet.programs.values():
        if not proposal.source or proposal.screened:
            continue
        try:
            _pass_guard(proposal)
            if proposal.part == Part.GENERATOR:
                _generator(desk)
            else:
                yield from (_solution if proposal.part in SOLUTIONS else _validator)(desk, proposal)
        except Unusable as unusable:
            proposal.fault, proposal.feedback = unusable.args[0], unusable.args[-1]
        except ProblemFault as fault:
            proposal.fault = _("One of the problem's own programs failed on its output. {fault}").format(fault=fault)[
                :TEXT_CHARS
            ]
        proposal.screened = True
        yield _("Trying the {title}").format(title=proposal.title)


def is_over_limit(outcome: Outcome) -> bool:
    too_deep = outcome.exception in ("RecursionError", "StackOverflowError")
    return too_deep or outcome.verdict in (Verdict.TLE, Verdict.MLE)


def _pass_guard(proposal: Proposal) -> None:
    if risks := [it for it in guarding.screen(proposal.language, proposal.source).findings if it.risk == Risk.HIGH]:
        raise Unusable(
            _("The guard stopped it. Line {line}: {message}").format(
                line=risks[0].line, message=worded_finding(risks[0].message)
            )
        )


def _solution(desk: Desk, proposal: Proposal) -> Steps:
    tests, rules = desk.snapshot.tests, replace(desk.bench.rules, stop_at_failure=False)
    sizes = [(not test.is_sample, store.path(test.input_hash).stat().st_size) for test in tests]
    left = sorted(range(len(tests)), key=sizes.__getitem__)[proposal.passed + proposal.too_slow :]
    if left and proposal.too_slow < MOST_TOO_SLOW:
        items = [item_of(tests[index]) for index in left]
        with marking(desk.sandboxes, desk.code(proposal.part), rules, desk.bench.referee, items) as marks:
            if not marks.compiled:
                raise Unusable(_("It does not compile.\n{message}").format(message=marks.message[:TEXT_CHARS]))
            for at, outcome in marks.outcomes:
                if outcome.verdict == Verdict.AC:
                    proposal.passed += 1
                elif proposal.part == Part.BRUTE_FORCE and is_over_limit(outcome):
                    proposal.too_slow += 1
                else:
                    verdict = _(VERDICT_NAMES[outcome.verdict])
                    said = f"{verdict}. {outcome.note}\n{outcome.stderr[-TEXT_CHARS:]}"
                    raise _failure(desk, left[at], _("It fails {test}"), said, f"{verdict}.")
                yield _("Running the {title} on the problem's tests").format(title=proposal.title)
                if proposal.too_slow >= MOST_TOO_SLOW:
                    break
    if not proposal.passed:
        raise Unusable(_("It is too slow even for the smallest tests."))


def _validator(desk: Desk, proposal: Proposal) -> Steps:
    code, tests = desk.code(Part.VALIDATOR), desk.snapshot.tests
    try:
        for index in range(proposal.passed, len(tests)):
            if objection := desk.bench.objection_of(
                code, store.path(tests[index].input_hash), tests[index].validator_args
            ):
                raise _failure(desk, index, _("It rejects the valid input of {test}"), objection[-TEXT_CHARS:], "")
            proposal.passed += 1
            yield _("Running the validator on the problem's tests")
        if not any(desk.bench.objection_of(code, nonsense) for nonsense in NONSENSE):
            raise Unusable(_("It ends with exit code 0 on any input, even nonsense."))
    except ProblemFault as fault:
        raise Unusable(str(fault)[:TEXT_CHARS]) from None


def _generator(desk: Desk) -> None:
    """It is of use if some of its inputs are valid. Each is validated again before it becomes a test."""
    for number in range(GENERATOR_TRIES):
        try:
            candidate = inputs.generated(desk, number)
        except ProblemFault as fault:
            raise Unusable(str(fault)[: 2 * TEXT_CHARS]) from None
        inputs.validate(desk, candidate)
        if candidate.state != State.INVALID:
            return
    told = _("None of its inputs is valid. It printed, for example:\n{text}").format(
        text=preview(candidate.input_hash, 200).text
    )
    raise Unusable(f"{told}\n{candidate.reason}", told)


def _failure(desk: Desk, index: int, clause: str, said: str, said_of_hidden: str) -> Unusable:
    """`clause` has a place for the test."""
    test = desk.snapshot.tests[index]
    told = f"{clause.format(test=desk.snapshot.name_of(index))}. {said}".strip()
    if not test.is_sample:
        hidden = clause.format(test=_("a hidden test"))
        return Unusable(told, f"{hidden}. {said_of_hidden}".strip())
    sample = clause.format(test=_("this sample"))
    return Unusable(told, f"{sample}:\n{preview(test.input_hash, 500).text}\n{said}".strip())
