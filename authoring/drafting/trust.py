"""Which of a draft's tests and programs may be offered to the teacher."""

from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop, pgettext

from authoring.drafting.sheet import SOLUTIONS, TITLES, Candidate, Output, Part, Sheet, State

ONE_IS_WRONG = gettext_noop(
    "The programs disagree on another input, so at least one is wrong, and both may be wrong here in the same way. "
    "Add a reference solution of your own, or draft again."
)
TWINS = gettext_noop(
    "The model wrote the same program twice, so their agreement shows nothing. "
    "Add a reference solution of your own, or draft again."
)


def state_of(candidate: Candidate, sheet: Sheet, *, validated: bool) -> tuple[State, str]:
    """Of an input that no validator rejects, by its own outputs alone."""
    if lacking := [_(TITLES[part]) for part in SOLUTIONS if not sheet.usable(part)]:
        reason = _("There is no {0} that passes the problem's tests.")
        if len(lacking) > 1:
            reason = _("There is no {0} and no {1} that passes the problem's tests.")
        return State.UNCONFIRMED, reason.format(*lacking)
    if not validated:
        return State.UNCONFIRMED, _("There is no working validator to say that it is a valid input.")
    if differing := [output for output in candidate.outputs if output.differs]:
        crashed = [output for output in differing if not output.hash]
        return State.DISAGREEMENT, _("{who} fails on it.").format(who=_who(crashed[0])) if crashed else _(
            "The outputs differ."
        )
    if not candidate.answer_hash and not all(output.over_limit for output in candidate.outputs):
        return State.UNCONFIRMED, _("No program gave an output.")
    if unfinished := [output for output in candidate.outputs if not output.hash]:
        return State.UNCONFIRMED, _("{who} is too slow for it, or needs too much memory.").format(
            who=_who(unfinished[0])
        )
    return State.KEPT, ""


def withhold_doubtful(sheet: Sheet) -> None:
    """Two programs by one model share its misreadings. Their agreement counts only while nothing speaks against them,
    or where a program by someone else agrees too.
    """
    if doubt := _(TWINS) if sheet.twins else _(ONE_IS_WRONG) if sheet.in_state(State.DISAGREEMENT) else "":
        for candidate in sheet.in_state(State.KEPT):
            if not any(output.independent for output in candidate.outputs):
                candidate.state, candidate.reason = State.WITHHELD, doubt


def objection_to(part: Part, sheet: Sheet) -> str:
    """Why the program may not be added to the problem, or an empty string."""
    if not (proposal := sheet.programs[part]).usable:
        return proposal.fault or _("It has not been run.")
    if part == Part.GENERATOR:
        invalid = [candidate.state == State.INVALID for candidate in sheet.candidates if candidate.generated]
        return (
            _("{invalid} of its {count} inputs are invalid.").format(invalid=sum(invalid), count=len(invalid))
            if 2 * sum(invalid) > len(invalid)
            else ""
        )
    if part not in SOLUTIONS:
        return ""
    for candidate in sheet.candidates:
        for output in (output for output in candidate.outputs if output.part == part):
            if output.differs:
                return _("It is in a disagreement on {name}.").format(name=candidate.name)
            if not output.hash and part == Part.EFFICIENT:
                return _("It gets {verdict} on {name}.").format(verdict=output.verdict, name=candidate.name)
    return "" if sheet.in_state(State.KEPT) else _("No new test has confirmed it.")


def _who(output: Output) -> str:
    return (
        pgettext("a model's", "The {program}").format(program=output.program)
        if output.part
        else _("The reference “{program}”").format(program=output.program)
    )
