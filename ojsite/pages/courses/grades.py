"""The gradebooks of a course and of one work, and a student's own grades."""

from collections import defaultdict

from django.contrib.auth.decorators import login_required
from django.db.models import Q
from django.http import HttpResponse
from django.views.decorators.cache import never_cache
from django.views.decorators.http import require_safe

from contests.models import Course
from ojsite.finding import find_contest, find_course
from ojsite.pages.account import SignedInRequest
from ojsite.pages.courses.grade_cells import course_rows, key_to_letters, work_rows
from ojsite.pages.courses.rendering import contest_page, course_page
from ojsite.sheets import Kind, sheet_response
from teaching.comments import commented
from teaching.grades.books import course_book, work_book
from teaching.grades.exporting import course_sheet, work_sheet
from teaching.grades.own import own_grades


@login_required
@never_cache
@require_safe
def course_grades(request: SignedInRequest, pk: int) -> HttpResponse:
    course = find_course(request.user, pk)
    if not Course.objects.staffed_by(request.user).filter(pk=pk).exists():
        return _own_grades(request, course)
    book = course_book(request.user, course, *_filters(request))
    return course_page(request, course, "gradebook", book=book, rows=course_rows(book), key=key_to_letters())


@login_required
@never_cache
@require_safe
def work_grades(request: SignedInRequest, pk: int) -> HttpResponse:
    contest = find_contest(request.user, pk, "staff")
    book = work_book(request.user, contest, *_filters(request))
    return contest_page(
        request, contest, "work_grades", book=book, work=book.works[0], rows=work_rows(book), key=key_to_letters()
    )


@login_required
@require_safe
def export_course(request: SignedInRequest, pk: int) -> HttpResponse:
    course = find_course(request.user, pk, "staff")
    book = course_book(request.user, course, *_filters(request))
    return sheet_response(f"{course} grades", course_sheet(book), _kind(request))


@login_required
@require_safe
def export_work(request: SignedInRequest, pk: int) -> HttpResponse:
    contest = find_contest(request.user, pk, "staff")
    book = work_book(request.user, contest, *_filters(request))
    return sheet_response(f"{contest} grades", work_sheet(book), _kind(request))


def _own_grades(request: SignedInRequest, course: Course) -> HttpResponse:
    own, comments = own_grades(request.user, course), defaultdict(list)
    for found in commented(request.user, Q(user=request.user, contest__course=course)):
        comments[found["submission__contest"]].append(found)
    works = [(work, comments[work.contest.pk]) for work in own.works]
    return course_page(request, course, "own_grades", total=own.total, works=works)


def _filters(request: SignedInRequest) -> tuple[str, str]:
    return request.GET.get("search", ""), request.GET.get("section", "")


def _kind(request: SignedInRequest) -> Kind:
    return "xlsx" if request.GET.get("kind") == "xlsx" else "csv"
