"""A contest's board, and the presenter's page for its reveal."""

from typing import Any

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.safestring import SafeString
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_POST, require_safe

from accounts.locales import active_locale
from contests.models import Contest
from judge.standings import viewing
from judge.standings.boards import TRUE, Board, Row
from judge.standings.ceremony import Ceremony
from ojsite.finding import find_contest
from ojsite.pages.courses.board_markup import Markup
from ojsite.pages.courses.rendering import contest_page
from ojsite.pages.refusals import refusals_shown
from ojsite.unchanged import unless_unchanged

PAGE_SIZE = 500
POLL_MS = 3000
POLL_MS_PER_CLOCK = 50  # those who started at different times cannot share a ranking, so a crowd asks less often


@require_safe
@never_cache
def board(request: HttpRequest, pk: int) -> HttpResponse:
    contest = find_contest(request.user, pk)
    return contest_page(request, contest, "board", **_table(request, contest))


@require_safe
def board_table(request: HttpRequest, pk: int) -> HttpResponse:
    """The parts of the page that change, which it asks for every few seconds."""
    contest = find_contest(request.user, pk)
    html = render_to_string("courses/board_live.html", _table(request, contest) | {"contest": contest})
    return unless_unchanged(request, HttpResponse(html))


@login_required
@require_safe
@never_cache
def ceremony(request: HttpRequest, pk: int) -> HttpResponse:
    contest = find_contest(request.user, pk)
    with refusals_shown(request):
        return _ceremony_page(request, contest, viewing.ceremony_for(request.user, contest))
    return redirect("board", contest.pk)


def _ceremony_page(request: HttpRequest, contest: Contest, found: Ceremony) -> HttpResponse:
    markup = Markup(found.start.record.rule)
    rows = _rows([(row, markup.cells_of(found.start, row)) for row in found.start.rows], None)
    unjudged = sum(cell.pending for row in found.end.rows for cell in row.cells)
    shown = {"board": found.start, "rows": rows, "steps": markup.steps_of(found), "unjudged": unjudged}
    return contest_page(request, contest, "ceremony", columns=[(it, None) for it in found.start.record.labels], **shown)


@login_required
@require_POST
def reveal(request: HttpRequest, pk: int) -> HttpResponse:
    contest = find_contest(request.user, pk)
    with refusals_shown(request):
        viewing.reveal(request.user, contest)
        messages.success(request, _("The freeze is over."))
    return redirect("board", contest.pk)


def _table(request: HttpRequest, contest: Contest) -> dict[str, Any]:
    sight = viewing.sight_of(request.user, contest, public=request.GET.get("public") == "true")
    found, own = sight.board, sight.own
    markup = Markup(found.record.rule)
    page = Paginator(found.rows, PAGE_SIZE).get_page(request.GET.get("page"))

    def marked_up(board: Board) -> list[tuple[Row, SafeString]]:
        return [(row, markup.cells_of(board, row)) for row in page]

    is_apart = own and (found.view != TRUE or all(row.user != own.user for row in page))
    return {
        "board": found,
        "columns": list(zip(found.record.labels, found.solvers, strict=True)),
        "page": page,
        "poll_ms": POLL_MS if found.view.until is None else max(POLL_MS, POLL_MS_PER_CLOCK * len(found.rows)),
        "rows": _rows(sight.shared(("html", active_locale(), page.number), marked_up), request.user.pk),
        "own": markup.own_cells_of(own) if own and is_apart else "",
    }


def _rows(rows: list[tuple[Row, SafeString]], viewer: int | None) -> SafeString:
    return SafeString("".join(f"<tr{' aria-current=true' * (row.user == viewer)}>{html}</tr>" for row, html in rows))
