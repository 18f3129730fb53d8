"""Read the cases that students have sent, and answer them."""

from collections.abc import Callable
from typing import Any

from django.contrib import admin, messages
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html
from django.utils.text import Truncator
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext, pgettext_lazy

from aiassist import referring
from aiassist.models import Referral
from aiassist.repair.attempts import ORIGIN_NAMES
from judge.engine.languages import LANGUAGES
from judge.engine.verdicts import VERDICT_NAMES, Verdict
from ojsite.admin.base import ReadOnlyAdmin, admin_page, teacher_of, telling_refusal
from problems.statements import render_statement

ON_FRONT_PAGE = 10
QUESTION_CHARS = 120


def on_front_page(index: Callable[..., Any]) -> Callable[..., Any]:
    def with_open_cases(request: HttpRequest, context: dict[str, Any] | None = None) -> Any:
        waiting = _listed(request).open().order_by("id")
        return index(
            request, (context or {}) | {"referrals": waiting[:ON_FRONT_PAGE], "open_referrals": waiting.count()}
        )

    return with_open_cases


class StateFilter(admin.SimpleListFilter):
    title, parameter_name = gettext_lazy("state"), "state"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("open", pgettext("a case", "Open")), ("answered", pgettext("a case", "Answered"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(answered_at__isnull=self.value() == "open") if self.value() else queryset


@admin.register(Referral)
class ReferralAdmin(ReadOnlyAdmin):
    list_display = ["asked", "student", "problem", "state", "sent"]
    list_filter = [StateFilter]
    lookups = ("state",)
    actions = None

    def get_queryset(self, request: HttpRequest) -> QuerySet[Referral]:
        return _listed(request)

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if object_id is None or (referral := self.get_object(request, object_id)) is None:
            raise Http404
        user, job, typed = teacher_of(request), referral.solve, request.POST.get("answer", referral.answer)
        if request.method == "POST":
            with telling_refusal(request):
                referring.answer(user, referral, typed)
                messages.success(
                    request, _("{user} can now read your answer on the problem's page.").format(user=job.user)
                )
                return redirect("admin:index")
        attempts = [
            vars(it)
            | {
                "how": ORIGIN_NAMES.get(it.origin),
                "verdict_name": it.verdict and _(VERDICT_NAMES[Verdict(it.verdict)]),
            }
            for it in referring.attempts_for(user, referral)
        ]
        shown = {"attempts": attempts, "typed": typed, "answer_html": render_statement(referral.answer)}
        title = _("{user} asks about “{problem}”").format(user=job.user, problem=job.problem)
        return admin_page(
            request, "referral", title=title, referral=referral, language=LANGUAGES[job.language], **shown
        )

    @admin.display(description=gettext_lazy("Question"), ordering="id")
    def asked(self, referral: Referral) -> str:
        return Truncator(referral.question).chars(QUESTION_CHARS)

    @admin.display(description=gettext_lazy("Student"))
    def student(self, referral: Referral) -> str:
        return str(referral.solve.user)

    @admin.display(description=gettext_lazy("Problem"))
    def problem(self, referral: Referral) -> str:
        return str(referral.solve.problem)

    @admin.display(description=gettext_lazy("State"))
    def state(self, referral: Referral) -> str:
        return (
            pgettext("a case", "Answered")
            if referral.answered_at
            else format_html('<span class="badge running">{}</span>', pgettext("a case", "Open"))
        )

    @admin.display(description=pgettext_lazy("moment", "Sent"), ordering="created_at")
    def sent(self, referral: Referral) -> Any:
        return referral.created_at


def _listed(request: HttpRequest) -> Any:
    own = Referral.objects.answerable_by(teacher_of(request)).select_related("solve__user", "solve__problem")
    return own.defer(
        "source", "solve__draft", "solve__attempts", "solve__problem__statement", "solve__problem__editorial"
    )
