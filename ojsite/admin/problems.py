"""The list of a teacher's problems, and the addresses below it."""

from collections import Counter
from collections.abc import Callable
from typing import Any

from django.contrib import admin
from django.contrib.admin.views.main import ChangeList
from django.db.models import Count, OuterRef, QuerySet, Subquery
from django.db.models.functions import Coalesce
from django.http import Http404, HttpRequest, HttpResponse
from django.urls import URLPattern, path, re_path, reverse
from django.utils.html import format_html, format_html_join
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from judge.models import Submission
from judge.publishing import State, checks_by_problem
from ojsite.admin import buttons, changes, downloads, editor, faults, uploads
from ojsite.admin.base import RoleAdmin, teacher_of
from ojsite.admin.drafting import draft_tests
from ojsite.admin.exporting import export_problem
from ojsite.admin.importing import import_packages, show_import
from ojsite.admin.program_form import ProgramForm
from ojsite.admin.row_forms import TestForm
from ojsite.admin.strength import measure_strength
from ojsite.admin.verifying import verify_problem
from problems.models import Problem, Test

STATE_WORDS = {
    State.PASSED: pgettext_lazy("solutions", "as expected"),
    State.FAILED: pgettext_lazy("solutions", "failed"),
    State.RUNNING: pgettext_lazy("solutions", "running"),
    State.OUTDATED: pgettext_lazy("solutions", "outdated"),
    State.UNTRIED: pgettext_lazy("solutions", "not run"),
}


def for_each(button: Callable[[HttpRequest, Problem], None], description: Any) -> Any:
    @admin.action(description=description)
    def action(_admin: admin.ModelAdmin, request: HttpRequest, problems: QuerySet[Problem]) -> None:
        for problem in problems:
            button(request, problem)

    action.__name__ = button.__name__
    return action


def count_of(rows: QuerySet[Any]) -> Coalesce:
    counted = rows.filter(problem=OuterRef("pk")).order_by().values("problem").annotate(count=Count("*"))
    return Coalesce(Subquery(counted.values("count")), 0)


class ProblemList(ChangeList):
    def get_results(self, request: HttpRequest) -> None:
        super().get_results(request)
        checks = checks_by_problem(list(self.result_list))
        for problem in self.result_list:
            problem.states = Counter(check.state for check in checks[problem.pk])
        self.running = any(State.RUNNING in problem.states for problem in self.result_list)


@admin.register(Problem)
class ProblemAdmin(RoleAdmin):
    list_display = ["title", "state", "solutions", "test_count", "submission_count", "difficulty", "owned_by"]
    list_filter = ["published", "difficulty"]
    lookups = ("published__exact", "difficulty__exact")
    list_select_related = ["owner"]
    search_fields = ["title", "slug"]
    ordering = ["-id"]
    actions = [
        for_each(buttons.run_solutions, gettext_lazy("Run solutions")),
        for_each(buttons.publish, gettext_lazy("Publish")),
        for_each(buttons.unpublish, gettext_lazy("Unpublish")),
        for_each(buttons.rejudge, gettext_lazy("Rejudge all submissions")),
    ]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Problem]:
        counts = {"test_count": count_of(Test.objects.all()), "submission_count": count_of(Submission.objects.all())}
        return Problem.objects.managed_by(teacher_of(request)).annotate(**counts).order_by(*self.ordering)

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view
        rows = "<int:pk>/{}/<int:row_pk>/".format
        return [
            path("import/", view(import_packages), name="import_packages"),
            path("import/<int:pk>/", view(show_import), name="import"),
            path("<int:pk>/export/", view(export_problem), name="export_problem"),
            path("preview/", view(editor.preview), name="preview_statement"),
            path("signature/", view(editor.preview_signature), name="preview_signature"),
            path("<int:pk>/rejudge-faults/", view(faults.rejudge), name="rejudge_faults"),
            re_path(r"^upload/(?P<kind>text|attachment|file)/$", view(uploads.receive), name="upload"),
            path("file/<receipt>", view(downloads.download_attachment, cacheable=True), name="attachment"),
            path("<int:pk>/verify/", view(verify_problem), name="verify_problem"),
            path("<int:pk>/strength/", view(measure_strength), name="test_strength"),
            path("<int:pk>/draft/", view(draft_tests), name="draft_tests"),
            path("<int:pk>/changes/", view(changes.list_changes), name="changes"),
            path("<int:pk>/changes/<int:change_pk>/", view(changes.show_change), name="change"),
            path("<int:pk>/progress/", view(editor.progress), name="problem_progress"),
            *(path(rows(form.kind), view(editor.row_form), {"form_class": form}) for form in (TestForm, ProgramForm)),
            path("<int:pk>/tests/<int:test_pk>.in", view(downloads.download_test), {"suffix": "in"}),
            path("<int:pk>/tests/<int:test_pk>.ans", view(downloads.download_test), {"suffix": "ans"}),
            *super().get_urls(),
        ]

    def get_changelist(self, request: HttpRequest, **kwargs: Any) -> type[ChangeList]:
        return ProblemList

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        waiting = buttons.grant_wishes(request) if request.method == "GET" else []
        return super().changelist_view(request, {"waiting": waiting})

    def changeform_view(
        self, request: HttpRequest, object_id: str | None = None, form_url: str = "", extra_context: Any = None
    ) -> HttpResponse:
        problem = Problem(owner=teacher_of(request)) if object_id is None else self.get_object(request, object_id)
        if problem is None:
            raise Http404
        return editor.edit(request, problem)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> tuple[list[Any], dict[str, int], set[str], Any]:
        """A line for each problem. Django would load and list every test, trial and submission."""
        refusals = [
            _("“{problem}” has {submission_count:,} submission(s), which would be lost. Unpublish it instead.").format(
                problem=problem, submission_count=problem.submission_count
            )
            for problem in objs
            if problem.submission_count
        ]
        refusals += [
            _(
                "“{problem}” is set in {count} homework(s), exam(s) or contest(s). Their teachers must take it "
                "out first."
            ).format(problem=problem, count=count)
            for problem in objs
            if (count := problem.tasks.count())
        ]
        lines = [
            _("“{problem}”, with its {test_count:,} test(s), programs and images").format(
                problem=problem, test_count=problem.test_count
            )
            for problem in objs
        ]
        return lines, {str(self.opts.verbose_name_plural): len(lines)}, set(), refusals

    @admin.display(description=gettext_lazy("State"), ordering="published")
    def state(self, problem: Problem) -> str:
        tone, word = ("published", _("Published")) if problem.published else ("draft", _("Draft"))
        return format_html('<span id="state-{}" data-live class="badge {}">{}</span>', problem.pk, tone, word)

    @admin.display(description=pgettext_lazy("a program", "Solutions"))
    def solutions(self, problem: Any) -> str:
        counts = [(state, problem.states[state], STATE_WORDS[state]) for state in State]
        badges = format_html_join(" ", '<span class="badge {}">{} {}</span>', (row for row in counts if row[1]))
        return format_html('<span id="solutions-{}" data-live>{}</span>', problem.pk, badges or _("None"))

    @admin.display(description=gettext_lazy("Tests"), ordering="test_count")
    def test_count(self, problem: Any) -> int:
        return problem.test_count

    @admin.display(description=gettext_lazy("Submissions"), ordering="submission_count")
    def submission_count(self, problem: Any) -> str:
        address = reverse("admin:judge_submission_changelist", query={"problem": problem.pk})
        return format_html('<a href="{}">{}</a>', address, problem.submission_count)

    @admin.display(description=gettext_lazy("Owner"), ordering="owner__username")
    def owned_by(self, problem: Problem) -> str:
        return str(problem.owner or _("All teachers"))
