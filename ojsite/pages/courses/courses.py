"""The list of a user's courses, and a course's work."""

from django.contrib.auth.decorators import login_required
from django.core.paginator import Paginator
from django.http import HttpResponse
from django.shortcuts import render
from django.views.decorators.cache import never_cache

from aiassist.models import Appeal
from contests.agenda import due_next, work_in
from contests.models import Course
from contests.models.courses import CourseRole
from contests.standpoint import standpoint_of
from ojsite.finding import find_course
from ojsite.pages.account import SignedInRequest
from ojsite.pages.courses.rendering import course_page
from problems.statements import render_statement

PAGE_SIZE = 50


@login_required
@never_cache
def course_list(request: SignedInRequest) -> HttpResponse:
    courses = Course.objects.visible_to(request.user).defer("description").order_by("archived", "-id")
    page = Paginator(courses, PAGE_SIZE).get_page(request.GET.get("page"))
    roles, due = standpoint_of(request.user).roles, due_next(request.user)
    rows = [(it, CourseRole(roles[it.pk]) if it.pk in roles else None, due.get(it.pk)) for it in page]
    return render(request, "courses/courses.html", {"page": page, "rows": rows})


@login_required
@never_cache
def course(request: SignedInRequest, pk: str) -> HttpResponse:
    found = find_course(request.user, pk)
    description = render_statement(found.description) if found.description else ""
    appeals = Appeal.objects.staffed_by(request.user).open().filter(submission__contest__course=found).count()
    work = work_in(request.user, found)
    return course_page(request, found, "course", work=work, description=description, open_appeals=appeals)
