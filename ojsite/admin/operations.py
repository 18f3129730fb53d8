"""The page that shows superusers how the site is doing."""

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.utils.translation import gettext as _

from accounts.models import User
from judge.models import WorkerReport
from ojsite.admin.base import RoleAdmin, admin_page, teacher_of
from ojsite.operations.readings import operations


@admin.register(WorkerReport)
class OperationsAdmin(RoleAdmin):
    def admits(self, user: User) -> bool:
        return user.is_superuser

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def get_urls(self) -> list[URLPattern]:
        return [path("", self.admin_site.admin_view(show_operations), name="judge_workerreport_changelist")]


def show_operations(request: HttpRequest) -> HttpResponse:
    return admin_page(request, "operations", title=_("Operations"), readings=operations(teacher_of(request)))
