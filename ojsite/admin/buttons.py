"""What a problem's buttons and list actions do: call the judge, and tell the teacher how it went.

A wish to publish waits in the session while the references run. The problem pages poll meanwhile, and grant it.
"""

import time

from django.contrib import admin, messages
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from judge import actions, publishing
from ojsite.admin.base import teacher_of, telling_refusal
from problems.models import Problem

WISHES = "publishing"
WISH_SECONDS = 3600  # a teacher who comes back later than this no longer expects a draft to go public


def run_solutions(request: HttpRequest, problem: Problem) -> None:
    with telling_refusal(request, f"“{problem}”:"):
        publishing.run_solutions(teacher_of(request), problem)


def publish(request: HttpRequest, problem: Problem) -> None:
    if problem.published:
        messages.info(request, _("“{problem}” is already published.").format(problem=problem))
        return
    with telling_refusal(request, _("“{problem}” was not published.").format(problem=problem)):
        publishing.run_unproven_references(teacher_of(request), problem)
        request.session[WISHES] = request.session.get(WISHES, {}) | {str(problem.pk): time.time() + WISH_SECONDS}


def unpublish(request: HttpRequest, problem: Problem) -> None:
    withdraw_wish(request, problem)
    publishing.unpublish(teacher_of(request), problem)
    _log(request, problem, _("Unpublished."))
    messages.success(request, _("“{problem}” is now a draft, which students cannot see.").format(problem=problem))


def rejudge(request: HttpRequest, problem: Problem) -> None:
    count = actions.rejudge(teacher_of(request), problem.submissions.all())
    _log(request, problem, _("Rejudged its submissions."))
    messages.success(request, f"“{problem}”: {rejudging(count)}")


def rejudging(count: int) -> str:
    return ngettext(
        "{count:,} submission is queued to be judged again.",
        "{count:,} submissions are queued to be judged again.",
        count,
    ).format(count=count)


def withdraw_wish(request: HttpRequest, problem: Problem) -> None:
    if request.session.get(WISHES, {}).pop(str(problem.pk), None):
        request.session.modified = True


def grant_wishes(request: HttpRequest) -> list[Problem]:
    """Publish, or refuse to, each problem whose references have finished. Return those that still wait."""
    if not (wishes := request.session.get(WISHES)):
        return []
    user, waiting = teacher_of(request), []
    for problem in Problem.objects.managed_by(user).filter(pk__in=wishes, published=False):
        if wishes[str(problem.pk)] < time.time():
            messages.warning(request, _("“{problem}” is still a draft. Press Publish again.").format(problem=problem))
        elif publishing.references_are_running(problem):
            waiting.append(problem)
        else:
            with telling_refusal(request, _("“{problem}” was not published.").format(problem=problem)):
                warnings = publishing.publish(user, problem)
                _log(request, problem, _("Published."))
                level = messages.WARNING if warnings else messages.SUCCESS
                messages.add_message(
                    request, level, " ".join([_("“{problem}” is published.").format(problem=problem), *warnings])
                )
    if len(waiting) < len(wishes):
        request.session[WISHES] = {str(problem.pk): wishes[str(problem.pk)] for problem in waiting}
    return waiting


def _log(request: HttpRequest, problem: Problem, what: str) -> None:
    admin.site.get_model_admin(Problem).log_change(request, problem, what)
