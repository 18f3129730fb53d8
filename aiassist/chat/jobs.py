"""The work of a turn."""

from django.core.exceptions import PermissionDenied, ValidationError
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from aiassist.chat.desk import Desk, Withheld
from aiassist.chat.modes import Mode
from aiassist.llm.errors import ModelFailed
from aiassist.models import Turn
from aiassist.no_code import without_code
from aiassist.prompting import quote
from judge.intake import SOURCE_LIMIT_KB
from judge.queue.lease import Lease
from judge.queue.queues import Kind

WAITED_TOO_LONG = gettext_noop("What this answer rests on was not finished in time. Ask again.")


def work(lease: Lease[Turn]) -> None:
    lease.save(text="", calls=[], citations=[], notice="", waits=False)  # a worker that died may have left some
    desk, turn = Desk(lease), lease.job
    try:
        desk.filters()
        if (awaited := turn.explanation or turn.solve) and not awaited.done:
            _fail(lease, _(WAITED_TOO_LONG))
        elif turn.mode == Mode.SOLVE:
            _tell_of_solve(desk)
        else:
            _converse(desk)
    except (ModelFailed, Withheld, PermissionDenied) as failure:
        _fail(lease, str(failure))
    except ValidationError as refusal:
        _fail(lease, " ".join(refusal.messages))


def give_up(lease: Lease[Turn]) -> None:
    _fail(lease, _("This could not be finished, through a fault of the site. Ask again."))


def _converse(desk: Desk) -> None:
    from aiassist.chat import answering, briefing, gathering, planning  # a site with no model does not pay for them

    desk.lease.save(stage=gettext_noop("Looking things up"))
    gathering.gather(desk, told := briefing.Briefing(desk))
    if desk.turn.mode == Mode.PLAN:
        planning.plan(desk, told)
    else:
        desk.lease.finish(stage=gettext_noop("Done"), text=answering.answer(desk, told))


def _tell_of_solve(desk: Desk) -> None:
    if not (solve := desk.turn.solve) or solve.error:
        return _fail(desk.lease, solve.error if solve else _(WAITED_TOO_LONG))
    program = quote(solve.source, SOURCE_LIMIT_KB << 10).replace("\n", f"{solve.language}\n", 1) if solve.solved else ""
    text = f"{solve.text}\n\n{program}".strip()
    return desk.lease.finish(stage=gettext_noop("Done"), text=without_code(text) if desk.filters() else text)


def _fail(lease: Lease[Turn], error: str) -> None:
    """A notice says what an answer had to do without, so it goes with the answer."""
    lease.finish(stage=gettext_noop("Failed"), text="", citations=[], notice="", waits=False, error=error)


KIND = Kind(Turn, work, give_up, related=("user",))
