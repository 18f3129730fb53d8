"""Start a draft. It refuses as `judge.actions` does; `authoring.drafting.drafts` approves one."""

from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.utils.translation import gettext as _

from accounts.models import User
from aiassist.llm import budget
from aiassist.llm.providers import NO_MODEL, providers
from authoring.drafting.drafts import basis_of
from authoring.drafting.sheet import SOLUTIONS, Part, Proposal, Sheet
from authoring.models import Draft
from authoring.snapshot import Snapshot
from authoring.starting import locked_problem, make_room
from contests.standpoint import standpoint_of
from judge import intake, offering
from judge.errors import Unavailable
from judge.queue.job import Priority, Status
from judge.queue.queues import AI
from problems.models import Comparison, Problem, Program

TOOLS_LANGUAGE = "python"


@transaction.atomic
def draft(user: User, problem: Problem, language: str = "") -> Draft:
    """`language` is that of the solutions. A draft that is under way for the same is returned in place of a new one."""
    present = locked_problem(user, problem.pk, _("draft its tests"))
    if reason := obstacle(present):
        raise ValidationError({"problem": reason})
    if not providers():
        raise Unavailable(NO_MODEL)
    language = language or next((it.id for it in offering.languages_of(present)), TOOLS_LANGUAGE)
    intake.check_offered(language, present)
    intake.check_offered(TOOLS_LANGUAGE)
    snapshot, unfinished = Snapshot.of(present), present.drafts.exclude(status=Status.DONE)
    if job := unfinished.filter(basis=basis_of(snapshot), language=language).first():
        return job
    if standpoint_of(user).sitting_since:  # a teacher can be a student too, and could copy a task into a problem
        raise PermissionDenied(_("There is no AI help while you sit an exam or a contest."))
    budget.check(user)
    unfinished.delete()
    make_room(present.drafts)
    parts = [part for part in Part if part != Part.VALIDATOR or not snapshot.in_role(Program.Role.VALIDATOR)]
    sheet = Sheet(
        programs={it: Proposal(part=it, language=language if it in SOLUTIONS else TOOLS_LANGUAGE) for it in parts}
    )
    AI.wake()
    # In the background, so that drafts, which take minutes, leave a slot for students' explanations.
    return present.drafts.create(
        user=user,
        priority=Priority.BACKGROUND,
        language=language,
        basis=basis_of(snapshot),
        sheet=sheet.model_dump(mode="json"),
    )


def obstacle(problem: Problem) -> str:
    """What about the problem rules a draft out, or an empty string."""
    if problem.comparison == Comparison.INTERACTOR:
        return _("Tests cannot be drafted for an interactive problem: its programs have no outputs to compare.")
    if not problem.statement.strip():
        return _("This problem has no statement yet, and that is all the model has to go by.")
    if not problem.tests.exists():
        return _("Add a sample first. The model's programs must pass it before their outputs count.")
    return ""
