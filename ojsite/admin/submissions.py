"""Browse and rejudge submissions."""

from typing import Any

from django.contrib import admin, messages
from django.contrib.admin.options import IncorrectLookupParameters
from django.db.models import Q, QuerySet
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.template.loader import render_to_string
from django.utils.html import format_html
from django.utils.text import smart_split, unescape_string_literal
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from accounts.models import User
from contests.models import Contest, Task
from judge import actions
from judge.engine.languages import LANGUAGES
from judge.listing import Listing, problems_listed_for
from judge.models import Submission
from judge.reports import report_for, rounded_use
from ojsite.admin.base import ReadOnlyAdmin, admin_page, teacher_of, telling_refusal
from ojsite.admin.buttons import rejudging
from ojsite.pages.submissions import HEAVY, language_name
from problems.models import Problem

LISTED = 30


class IdFilter(admin.SimpleListFilter):
    lookup: str

    def has_output(self) -> bool:
        return bool(self.lookup_choices or self.value())  # a filter with no output is not applied

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(**{self.lookup: self._chosen()}) if self.value() else queryset

    def _chosen(self) -> int:
        try:
            return int(self.value() or 0)
        except ValueError as error:
            raise IncorrectLookupParameters from error


class ProblemFilter(IdFilter):
    title, parameter_name = gettext_lazy("problem"), "problem"
    lookup = "problem__pk"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        """The newest that have submissions, and the chosen one. The search finds the others."""
        user = teacher_of(request)
        in_work = Problem.objects.filter(
            pk__in=Task.objects.filter(contest__in=Contest.objects.staffed_by(user)).values("problem")
        )
        known = (Problem.objects.managed_by(user) | in_work).values_list("pk", "title")
        tried = known & problems_listed_for(user).values_list("pk", "title")
        problems = dict(tried.order_by("-id")[:LISTED])
        if chosen := self._chosen():
            problems |= dict(known.filter(pk=chosen))
        return [(str(pk), title) for pk, title in problems.items()]


class WorkFilter(IdFilter):
    title, parameter_name = gettext_lazy("work"), "work"
    lookup = "contest__pk"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        work = Contest.objects.staffed_by(teacher_of(request)).exclude(course__archived=True).order_by("-opens_at")
        return [(str(pk), title) for pk, title in work.values_list("pk", "title")[:LISTED]]


class LanguageFilter(admin.SimpleListFilter):
    title, parameter_name = gettext_lazy("language"), "language"

    def lookups(self, request: HttpRequest, model_admin: Any) -> list[tuple[str, str]]:
        return [(language.id, language.name) for language in LANGUAGES.values()]

    def queryset(self, request: HttpRequest, queryset: QuerySet[Any]) -> QuerySet[Any]:
        return queryset.filter(language=self.value()) if self.value() else queryset


class StatusFilter(admin.ChoicesFieldListFilter):
    def queryset(self, request: HttpRequest, queryset: Any) -> QuerySet[Any]:
        return queryset.with_status(request.GET[self.lookup_kwarg]) if self.lookup_kwarg in request.GET else queryset


def _light(submissions: QuerySet[Submission]) -> QuerySet[Submission]:
    return submissions.select_related("user", "problem").defer(*HEAVY, "problem__statement", "problem__editorial")


@admin.register(Submission)
class SubmissionAdmin(ReadOnlyAdmin):
    list_display = ["number", "user", "problem", "result", "points", "written_in", "time", "memory", "submitted"]
    list_filter = ["verdict", ProblemFilter, WorkFilter, LanguageFilter, ("status", StatusFilter)]
    lookups = ("verdict__exact", "status__exact", "problem", "work", "language")
    list_select_related = ["user", "problem"]
    search_fields = ["user__username", "problem__title", "problem__slug"]
    search_help_text = gettext_lazy("By user name, or by a problem's title or slug.")
    show_full_result_count = False
    actions = ["rejudge"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Submission]:
        return _light(Submission.objects.with_open_results(teacher_of(request)))

    def get_paginator(self, request: HttpRequest, queryset: Any, per_page: int, *args: Any, **options: Any) -> Any:
        if queryset.model is Submission:  # the page of a row's history asks too
            queryset = Listing(queryset, teacher_of(request), _light(Submission.objects.all()))
        return super().get_paginator(request, queryset, per_page, *args, **options)

    def get_search_results(self, request: HttpRequest, queryset: Any, search_term: str) -> tuple[Any, bool]:
        """Users and problems are searched by themselves, and not once for each of their submissions."""
        for word in smart_split(search_term):
            word = unescape_string_literal(word) if word[0] in "\"'" and word[0] == word[-1] else word
            problems = Problem.objects.filter(Q(title__icontains=word) | Q(slug__icontains=word))
            users = User.objects.filter(username__icontains=word)
            queryset = queryset.filter(Q(user__in=users) | Q(problem__in=problems))
        return queryset, False

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        if object_id is None or (found := self.get_object(request, object_id)) is None:
            raise Http404
        row = self.get_queryset(request).filter(pk=found.pk)
        if request.method == "POST":
            self.rejudge(request, row)
            return redirect(request.path)
        user, submission = teacher_of(request), row.defer(None).get()
        return admin_page(
            request,
            "submission",
            title=str(submission),
            submission=submission,
            language=self.written_in(submission),
            report=report_for(submission, user),
            manages=submission.problem.is_managed_by(user),
            may_rejudge=Submission.objects.managed_by(user).filter(pk=found.pk).exists(),
            earlier_verdicts=submission.earlier_verdicts.visible_to(user),
        )

    @admin.action(description=gettext_lazy("Rejudge"), permissions=["view"])
    def rejudge(self, request: HttpRequest, submissions: QuerySet[Submission]) -> None:
        selected = submissions.count()
        with telling_refusal(request):
            count = actions.rejudge(teacher_of(request), submissions, request.POST.get("reason", ""))
            messages.success(request, rejudging(count))
            if count < selected:
                messages.warning(
                    request,
                    _("Left out: {count:,} on problems or in work of other teachers.").format(count=selected - count),
                )

    @admin.display(description=pgettext_lazy("of a row", "Number"), ordering="id")
    def number(self, submission: Submission) -> str:
        return f"#{submission.pk}"

    @admin.display(description=gettext_lazy("Verdict"), ordering="verdict")
    def result(self, submission: Submission) -> str:
        badge = render_to_string("admin/authoring/verdict.html", {"job": submission})
        return self._live(submission, "verdict", badge)

    @admin.display(description=gettext_lazy("Score"), ordering="score")
    def points(self, submission: Submission) -> str:
        return self._live(submission, "score", render_to_string("parts/score.html", {"job": submission}))

    @admin.display(description=gettext_lazy("Language"), ordering="language")
    def written_in(self, submission: Submission) -> str:
        return language_name(submission)

    # Rounded, and not sortable: a teacher's own submissions to the problems of others are in this list too.
    @admin.display(description=pgettext_lazy("time taken", "Time"))
    def time(self, submission: Submission) -> str:
        time_ms = rounded_use(submission)[0]
        return self._live(submission, "time", f"{time_ms:,} ms" if time_ms else "")

    @admin.display(description=gettext_lazy("Memory"))
    def memory(self, submission: Submission) -> str:
        memory_kb = rounded_use(submission)[1]
        return self._live(submission, "memory", f"{memory_kb // 1024:,} MiB" if memory_kb else "")

    @admin.display(description=pgettext_lazy("moment", "Submitted"), ordering="created_at")
    def submitted(self, submission: Submission) -> Any:
        return submission.created_at

    def _live(self, submission: Submission, column: str, content: str) -> str:
        busy = "" if submission.done else "data-busy"
        return format_html('<span id="{}-{}" data-live {}>{}</span>', column, submission.pk, busy, content)
