"""The help rule, for a turn that may speak of any number of problems. It is asked anew at every use."""

from django.core.exceptions import PermissionDenied
from django.db.models import prefetch_related_objects
from django.utils.functional import cached_property
from django.utils.translation import gettext as _
from django.utils.translation import gettext_noop

from accounts.models import User
from aiassist import policy
from aiassist.models import Turn
from aiassist.models.chats import problem_names
from aiassist.visibility import why_withheld
from contests.standpoint import standpoint_of
from problems.models import Help, Problem

SITTING = gettext_noop("There is no chat while you sit an exam or a contest.")
CLOSED = gettext_noop("This answer is about a problem that is not open.")


def refuse_sitters(user: User) -> None:
    if standpoint_of(user).sitting_since:
        raise PermissionDenied(_(SITTING))


class Rule:
    """As it stands at one moment. It remembers its answers, so make a new one for each read."""

    def __init__(self, user: User) -> None:
        self._user, self._standpoint = user, standpoint_of(user)
        self._rulings: dict[int, str] = {}

    @property
    def is_fresh(self) -> bool:
        return self._standpoint.is_fresh

    def filters(self, turn: Turn) -> bool:
        if turn.filtered or turn.mode == Turn.Mode.DIAGNOSE or self._open_level != Help.FULL:
            return True
        return bool(self._restricted(turn))

    def allows_only_hints(self, turn: Turn) -> bool:
        levels = (policy.offers_under(ruling).levels for ruling in self._restricted(turn).values())
        return self._open_level in (Help.NONE, Help.HINT) or any(Help.EXPLAIN not in it for it in levels)

    def why_withheld(self, turn: Turn) -> str:
        """An empty string while the asker may read the answer, filtered or not."""
        if self._standpoint.sitting_since:
            return _(SITTING)
        for problem, ruling in self._restricted(turn).items():
            if ruling == "closed":
                return _(CLOSED)
            if (needed := _help_given(turn, problem)) and needed not in (offered := policy.offers_under(ruling)).levels:
                return offered.reason
        if turn.submission and not (offered := policy.offers_on(turn.submission, self._user)).explanation:
            return offered.reason
        rests_on = turn.explanation or turn.solve
        return why_withheld(rests_on) if rests_on else ""

    @cached_property
    def _open_level(self) -> str:
        return policy.strictest_open_level(self._user)

    def _restricted(self, turn: Turn) -> dict[Problem, str]:
        """Those below full solutions that the turn may speak of, with their rulings."""
        prefetch_related_objects([turn], *problem_names())  # kept until one is added
        if new := {problem.pk for problem in turn.mentioned.all()} - self._rulings.keys():
            self._rulings |= policy.rulings_on(self._user, new)
        return {it: self._rulings[it.pk] for it in turn.mentioned.all() if self._rulings[it.pk] != "full"}


def _help_given(turn: Turn, problem: Problem) -> str:
    """The level of what is left once the code is gone. The filter lets words through, whatever they give away."""
    if any(citation.get("problem") == problem.slug for citation in turn.citations):
        return Help.FULL  # its editorial
    if turn.text and not turn.hints_only:
        return Help.EXPLAIN
    return Help.HINT if problem in turn.problems.all() else ""
