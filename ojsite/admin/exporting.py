"""Download a problem as a package."""

from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import get_object_or_404

from ojsite.admin.base import admin_page, teacher_of
from ojsite.exported import download_of
from problems.exporting import export
from problems.models import Problem
from problems.packages.tree import PackageError


def export_problem(request: HttpRequest, pk: int) -> HttpResponseBase:
    """Where there is something to say about the package, a page says it first."""
    problem = get_object_or_404(Problem.objects.managed_by(teacher_of(request)), pk=pk)
    try:
        package = export(problem)
    except PackageError as error:
        return admin_page(request, "export", title=problem.title, problem=problem, errors=error.args)
    if package.notes and "download" not in request.GET:
        return admin_page(request, "export", title=problem.title, problem=problem, notes=package.notes)
    return download_of(package)
