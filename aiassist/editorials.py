"""An editorial is a full solution, so it is open exactly where the help rule allows one."""

from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.utils.translation import gettext_lazy

from accounts.models import User, Visitor
from aiassist.models import EditorialReading
from aiassist.policy import ruling_on, with_full_solutions
from problems.models import Problem

NO_EDITORIAL = gettext_lazy("This problem has no editorial.")
_REFUSALS = {
    "visitor": gettext_lazy("Sign in to read the editorial."),
    "sitting": gettext_lazy("You cannot read editorials while you sit an exam or a contest."),
    "closed": gettext_lazy("This problem is not open."),
    "awaited": gettext_lazy("The editorial is closed until your results on this problem are released."),
    "full": "",
}
_FORBIDDEN = gettext_lazy("The editorial is closed while the teacher allows no full solutions for this problem.")


def editorial_refusal(user: Visitor, problem: Problem) -> str:
    """An empty string where it may be read."""
    return str(_REFUSALS.get(ruling_on(user, problem), _FORBIDDEN) or ("" if problem.editorial else NO_EDITORIAL))


def with_open_editorials(user: Visitor) -> QuerySet[Problem]:
    return with_full_solutions(user).exclude(editorial="")


def has_opened(user: Visitor, problem: Problem) -> bool:
    """Whether an editorial that is not refused may be shown without asking."""
    return EditorialReading.objects.filter(user=user.pk, problem=problem).exists() or problem.is_managed_by(user)


def read_editorial(user: Visitor, problem: Problem) -> str:
    """Its Markdown. The first reading is recorded."""
    if refusal := editorial_refusal(user, problem):
        raise PermissionDenied(refusal)
    assert isinstance(user, User)  # a visitor is refused
    EditorialReading.objects.get_or_create(user=user, problem=problem)
    return problem.editorial
