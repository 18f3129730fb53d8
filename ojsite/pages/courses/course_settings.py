"""Make, change, copy and delete a course."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.forms import model_to_dict
from django.http import HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.cache import never_cache

from contests.copying import copy_course, first_day_of, tasks_left_out
from contests.courses import EDITABLE, create_course, delete_course, edit_course, require_site_teacher
from ojsite.finding import find_course
from ojsite.pages.account import SignedInRequest
from ojsite.pages.courses.course_forms import CopyForm, CourseForm, NewCourseForm
from ojsite.pages.courses.rendering import course_page
from ojsite.pages.refusals import acted, refusals_shown


@login_required
@never_cache
def new_course(request: SignedInRequest) -> HttpResponse:
    require_site_teacher(request.user)
    form = NewCourseForm(request.POST or None)
    if course := acted(form, create_course, request.user):
        messages.success(request, _("The course is made. Give students its join code, or import a roster."))
        return redirect("people", course.pk)
    return render(request, "courses/new_course.html", {"form": form})


@login_required
@never_cache
def course_settings(request: SignedInRequest, pk: str) -> HttpResponse:
    course = find_course(request.user, pk, "teacher")
    form = CourseForm(request.POST or None, initial=model_to_dict(course, list(EDITABLE)))
    if acted(form, edit_course, request.user, course):
        messages.success(request, _("The course is saved."))
        return redirect("course_settings", course.pk)
    return course_page(request, course, "course_settings", form=form)


@login_required
@never_cache
def copy(request: SignedInRequest, pk: str) -> HttpResponse:
    course = find_course(request.user, pk, "teacher")
    form = CopyForm(request.POST or None, initial={"name": course.name})
    if not (first_day := first_day_of(course)):
        del form.fields["first_day"]
    if made := acted(form, copy_course, request.user, course):
        messages.success(request, _("This is the copy. Check its dates against the new term's holidays."))
        if left_out := [f"{it.contest}: {it}" for it in tasks_left_out(request.user, course)]:
            about = _("Only their owners can set these unpublished problems, so their work is a draft without them.")
            messages.warning(request, f"{about} {'; '.join(left_out)}.")
        return redirect("course", made.pk)
    return course_page(request, course, "copy_course", form=form, first_day=first_day)


@login_required
@never_cache
def delete(request: SignedInRequest, pk: str) -> HttpResponse:
    course = find_course(request.user, pk, "teacher")
    if request.method != "POST":
        return course_page(request, course, "delete_course")
    with refusals_shown(request):
        delete_course(request.user, course)
        messages.success(request, _("{course} is deleted.").format(course=course))
        return redirect("courses")
    return redirect("course_settings", pk)
