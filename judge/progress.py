"""Who has solved what. Always derived from submission rows, so a rejudge cannot make it drift."""

from django.db.models import Exists, OuterRef, QuerySet, Value

from accounts.models import User, Visitor
from judge.engine.verdicts import Verdict
from judge.models import Submission
from problems.models import Problem


def with_progress(problems: QuerySet[Problem], user: Visitor) -> QuerySet[Problem]:
    """Annotate `solved` and `attempted`. A system error is no attempt."""
    if not isinstance(user, User):
        return problems.annotate(solved=Value(False), attempted=Value(False))
    own = Submission.objects.with_open_results(user).filter(user=user, problem=OuterRef("pk"))
    return problems.annotate(
        solved=Exists(own.filter(verdict=Verdict.AC)), attempted=Exists(own.exclude(verdict__in=["", Verdict.SE]))
    )
