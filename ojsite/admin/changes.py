"""A problem's changes: the list of them, and the page on which one is replayed, and applied or discarded."""

from collections.abc import Iterator
from typing import Any

from django.contrib import admin, messages
from django.core.exceptions import BadRequest
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.urls import reverse
from django.utils.html import format_html
from django.utils.translation import gettext as _
from django.utils.translation import pgettext

from judge import availability
from judge.history import REASON_LENGTH
from ojsite.admin.base import admin_page, teacher_of, telling_refusal
from problems.holding import HELD_BACK, Hold
from problems.models import Problem
from problems.testdata import preview
from teaching.models import Change
from teaching.replay import applying, changes, jobs, reports
from teaching.replay.amendments import Amendment
from teaching.replay.editions import Edition

PAGE_SIZE = 100
SHOWN_TESTS = 10
SHOWN_BYTES = 1000


def list_changes(request: HttpRequest, pk: int) -> HttpResponse:
    problem = get_object_or_404(Problem.objects.managed_by(user := teacher_of(request)), pk=pk)
    if request.method == "POST":
        with telling_refusal(request):
            jobs.start_replay(user, change := changes.propose(user, problem, Amendment()), again=True)
            return redirect("admin:change", pk, change.pk)
        return redirect(request.path)
    page = Paginator(problem.changes.defer("base", "draft"), PAGE_SIZE).get_page(request.GET.get("page"))
    return admin_page(request, "changes", title=problem.title, problem=problem, page=page)


def show_change(request: HttpRequest, pk: int, change_pk: int) -> HttpResponse:
    visible = Change.objects.visible_to(teacher_of(request)).select_related("problem")
    change = get_object_or_404(visible, problem__pk=pk, pk=change_pk)
    if request.method == "POST":
        with telling_refusal(request):
            change = _act(request, change)
        return redirect("admin:change", pk, change.pk)
    replay, (base, draft) = changes.replay_of(change), changes.editions_of(change)
    return admin_page(
        request,
        "change",
        title=change.problem.title,
        problem=change.problem,
        change=change,
        outdated=changes.is_outdated(change),
        texts=list(_new_texts(base, draft)),
        replay=replay,
        trouble=availability.trouble(),
        reason_length=REASON_LENGTH,
        **(_tables(request, report) if replay and (report := reports.report_for(replay, teacher_of(request))) else {}),
    )


def to_held_change(request: HttpRequest, problem: Problem, change: int) -> HttpResponse:
    messages.info(request, " ".join([_(HELD_BACK), _("Students meet it once you apply it.")]))
    return redirect("admin:change", problem.pk, change)


def offer_replay(request: HttpRequest, problem: Problem, hold: Hold) -> None:
    if hold.left_verdicts_behind:
        offer = _('Earlier submissions keep their verdicts. <a href="{}">Replay them</a> to see which would change.')
        messages.info(request, format_html(offer, reverse("admin:changes", args=[problem.pk])))


def _act(request: HttpRequest, change: Change) -> Change:
    user, posted = teacher_of(request), request.POST.get
    match posted("do"):
        case "replay":
            jobs.start_replay(user, change := changes.renew(user, change), again=True)
        case "discard":
            changes.discard(user, change)
        case "apply":
            applying.apply(user, change, posted("change_hash", ""), posted("replay_hash", ""), posted("reason", ""))
        case "apply-only":
            applying.apply_without_rejudging(user, change, posted("change_hash", ""))
        case _:
            raise BadRequest("The form is not as the page sends it.")
    if change.is_pending and posted("do") in ("apply", "apply-only"):
        admin.site.get_model_admin(Problem).log_change(
            request, change.problem, _("Applied change {number}.").format(number=change.pk)
        )
    return change


def _tables(request: HttpRequest, report: reports.Report) -> dict[str, Any]:
    tables: dict[str, Any] = {"report": report}
    for name, named in (
        ("moves", reports.named_moves),
        ("noisy", reports.named_moves),
        ("grades", reports.named_grades),
    ):
        page = Paginator(getattr(report, name), PAGE_SIZE).get_page(request.GET.get(name))
        tables[name] = {"name": name, "page": page, "rows": named(page.object_list)}  # type: ignore[arg-type]
    return tables


def _new_texts(base: Edition, draft: Edition) -> Iterator[tuple[str, list[tuple[str, str]]]]:
    """What a teacher should read before approving: a title, and its labelled texts."""
    before = {test.id: test for test in base.tests}
    known = {(test.input_hash, test.answer_hash) for test in base.tests}
    new = [entry for entry in enumerate(draft.tests, 1) if (entry[1].input_hash, entry[1].answer_hash) not in known]
    for number, test in new[:SHOWN_TESTS]:
        sides = {_("Input"): test.input_hash, pgettext("of a test", "Answer"): test.answer_hash}
        if test.id and before[test.id].answer_hash != test.answer_hash:
            sides[_("Answer until now")] = before[test.id].answer_hash
        starts = {label: preview(side, SHOWN_BYTES) for label, side in sides.items()}
        yield (
            _("Test {number} {name}").format(number=number, name=test.name),
            [(label, it.text + "…" * it.truncated) for label, it in starts.items()],
        )
    for referee in draft.referees:
        if referee not in base.referees:
            yield (
                _("The checker") if referee.role == "checker" else _("The interactor"),
                [(referee.language, referee.source)],
            )
    if draft.statement != base.statement:
        yield (
            _("The statement"),
            [(pgettext("text", "New"), draft.statement or ""), (_("Until now"), base.statement or "")],
        )
