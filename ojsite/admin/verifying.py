"""The page that verifies a problem, and shows its latest verification."""

from dataclasses import dataclass
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect
from django.utils.html import format_html, format_html_join

from authoring.models import Verification
from authoring.verifying.grid import Grid, Row
from authoring.verifying.jobs import as_trial, is_outdated, verify
from authoring.verifying.remarks import has_errors, remarks_on
from judge import availability
from judge.engine.verdicts import Verdict
from judge.publishing import label_in_words
from judge.reports import report_for
from ojsite.admin.base import admin_page, teacher_of, telling_refusal
from problems.models import Problem

SHADES = 4  # steps of a passed test's time, up to the limit


@dataclass(frozen=True)
class Line:
    """A solution, as the overview shows it."""

    row: Row
    label: str
    strip: str
    time_ms: int | None
    limit_ms: int | None
    failed: Any  # its first failed test, where it misses its label


def verify_problem(request: HttpRequest, pk: int) -> HttpResponse:
    problem = get_object_or_404(Problem.objects.managed_by(teacher_of(request)), pk=pk)
    if request.method == "POST":
        with telling_refusal(request):
            verify(teacher_of(request), problem)
        return redirect("admin:verify_problem", pk)
    shown = _shown(request, job) if (job := problem.verifications.first()) else {}
    return admin_page(request, "verify", title=problem.title, problem=problem, job=job, **shown)


def _shown(request: HttpRequest, job: Verification) -> dict[str, Any]:
    remarks = remarks_on(grid := Grid.model_validate(job.grid))
    return {
        "grid": grid,
        "remarks": remarks,
        "failed": has_errors(remarks),
        "outdated": is_outdated(job),
        "trouble": "" if job.done else availability.trouble(),
        "lines": [_line(request, job, grid, row) for row in grid.solutions],
        "table": _table(grid) if job.done else "",
    }


def _line(request: HttpRequest, job: Verification, grid: Grid, row: Row) -> Line:
    marks = [
        (_classes(grid, row, index), grid.tests[index].name, cell.verdict, cell.time_ms)
        for index, cell in enumerate(row.cells)
    ]
    strip = format_html_join("", '<i class="{}" title="{}: {}, {} ms"></i>', marks)
    strip += format_html_join("", '<i title="{}"></i>', ([test.name] for test in grid.tests[len(marks) :]))
    slowest = grid.slowest(row)
    time_ms, limit_ms = (None, None) if slowest is None else (row.cells[slowest].time_ms, grid.limit_ms(row, slowest))
    failed = report_for(as_trial(row, job.problem), teacher_of(request)).tests if row.as_labelled is False else []
    return Line(row, label_in_words(row.expected), strip, time_ms, limit_ms, failed[0] if failed else None)


def _table(grid: Grid) -> str:
    """Not in the template, which would take seconds over this many cells."""

    def cell(row: Row, index: int) -> tuple[str, object]:
        if index >= len(row.cells):
            return "", ""
        verdict, time_ms, *_ = row.cells[index]
        return _classes(grid, row, index), time_ms if verdict == Verdict.AC else verdict

    def heading(index: int) -> str:
        if objections := [it.objections[index] for it in grid.inspections if index in it.objections]:
            return format_html(
                '<span class="bad" title="{}">✗ {}</span>', "\n".join(objections), grid.tests[index].name
            )
        return grid.tests[index].name

    lines = (
        (
            "starts" if index and test.group != grid.tests[index - 1].group else "",
            heading(index),
            test.group,
            format_html_join("", '<td class="{}">{}</td>', (cell(row, index) for row in grid.solutions)),
        )
        for index, test in enumerate(grid.tests)
    )
    return format_html_join("\n", '<tr class="{}"><th scope="row">{} <span class="hint">{}</span></th>{}</tr>', lines)


def _classes(grid: Grid, row: Row, index: int) -> str:
    cell = row.cells[index]
    if cell.verdict != Verdict.AC:
        return cell.verdict
    return f"AC t{min(SHADES * cell.time_ms // grid.limit_ms(row, index), SHADES - 1)}"
