"""Browse the traces of AI jobs, and see one as a timeline."""

from dataclasses import dataclass
from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.utils import timezone
from django.utils.html import format_html
from django.utils.text import capfirst
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from aiassist.models import Trace, TracedStep
from aiassist.trace_reading import whole_steps_of
from ojsite.admin.base import ReadOnlyAdmin, admin_page, teacher_of
from ojsite.admin.submissions import ProblemFilter

THINNEST_PERCENT = 0.6
JOB_NAMES = {
    "explanation": pgettext_lazy("an AI job", "explanation"),
    "solve": pgettext_lazy("an AI job", "solve"),
    "draft": pgettext_lazy("an AI job", "draft"),
    "hearing": pgettext_lazy("an AI job", "hearing"),
    "turn": pgettext_lazy("an AI job", "turn"),
}


@dataclass(frozen=True)
class Bar:
    step: TracedStep
    start_seconds: float
    left: str  # SVG lengths
    width: str


def timeline(trace: Trace) -> tuple[list[Bar], float]:
    """A bar for each try, and the seconds that the full width stands for."""
    steps, now = whole_steps_of(trace), timezone.now()
    starts = [max(0.0, (step.started_at - trace.created_at).total_seconds()) for step in steps]
    lengths = [(step.seconds or 0) if step.end_event else (now - step.started_at).total_seconds() for step in steps]
    whole = max([0.001, *map(sum, zip(starts, lengths, strict=True))])
    bars = []
    for step, start, length in zip(steps, starts, lengths, strict=True):
        width = max(THINNEST_PERCENT, 100 * length / whole)
        bars.append(Bar(step, start, f"{min(100 * start / whole, 100 - width):.2f}%", f"{width:.2f}%"))
    return bars, whole


def _job_name(trace: Trace) -> str:
    return str(JOB_NAMES.get(trace.job_name, trace.job_name))


class KindFilter(admin.SimpleListFilter):
    title, parameter_name = gettext_lazy("kind"), "kind"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        kinds = model_admin.get_queryset(request).order_by("kind").values_list("kind", flat=True).distinct()
        return [(kind, capfirst(_job_name(Trace(kind=kind)))) for kind in kinds]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(kind=self.value()) if self.value() else queryset


class FailureFilter(admin.SimpleListFilter):
    title, parameter_name = gettext_lazy("failures"), "failed"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [("yes", _("A step failed")), ("no", _("None failed"))]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        choices = {"yes": queryset.exclude(failed_steps=0), "no": queryset.filter(failed_steps=0)}
        return choices.get(self.value() or "", queryset)


@admin.register(Trace)
class TraceAdmin(ReadOnlyAdmin):
    list_display = ["run", "user", "problem", "time", "tokens", "failures", "created_at"]
    list_filter = [KindFilter, FailureFilter, ProblemFilter]
    lookups = ("kind", "failed", "problem")
    search_fields = ["user__username", "problem__title", "problem__slug"]
    search_help_text = gettext_lazy("By user name, or by a problem's title or slug.")
    actions = None

    def get_queryset(self, request: HttpRequest) -> QuerySet[Trace]:
        visible = Trace.objects.visible_to(teacher_of(request))
        return visible.select_related("user", "problem").defer("problem__statement", "problem__editorial")

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if object_id is None or (trace := self.get_object(request, object_id)) is None:
            raise Http404
        bars, seconds = timeline(trace)
        title = _("Trace of {job} {number}").format(job=_job_name(trace), number=trace.job_id)
        return admin_page(request, "trace", title=title, trace=trace, bars=bars, seconds=seconds)

    @admin.display(description=pgettext_lazy("of an AI job", "Run"), ordering="id")
    def run(self, trace: Trace) -> str:
        return f"{capfirst(_job_name(trace))} {trace.job_id}"

    @admin.display(description=pgettext_lazy("time taken", "Time"), ordering="seconds")
    def time(self, trace: Trace) -> str:
        return f"{trace.seconds:,.1f} s"

    @admin.display(description=gettext_lazy("Tokens in / out"), ordering="completion_tokens")
    def tokens(self, trace: Trace) -> str:
        return f"{trace.prompt_tokens:,} / {trace.completion_tokens:,}" if trace.prompt_tokens else ""

    @admin.display(description=gettext_lazy("Failures"), ordering="failed_steps")
    def failures(self, trace: Trace) -> str:
        words = _("{count} failed").format(count=trace.failed_steps)
        return format_html('<span class="badge failed">{}</span>', words) if trace.failed_steps else ""
