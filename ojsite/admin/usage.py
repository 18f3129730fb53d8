"""The page that shows teachers how much the models were used."""

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.urls import URLPattern, path
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from aiassist import usage
from aiassist.models import DailyUse
from ojsite.admin.base import RoleAdmin, admin_page, teacher_of

PERIODS = {
    "1": gettext_lazy("Today"),
    "7": gettext_lazy("7 days"),
    "30": gettext_lazy("30 days"),
    "366": gettext_lazy("A year"),
}


@admin.register(DailyUse)
class UsageAdmin(RoleAdmin):
    def get_urls(self) -> list[URLPattern]:
        return [path("", self.admin_site.admin_view(show_usage), name="aiassist_dailyuse_changelist")]


def show_usage(request: HttpRequest) -> HttpResponse:
    days = asked if (asked := request.GET.get("days", "")) in PERIODS else str(usage.USUAL_DAYS)
    report = usage.site_report(teacher_of(request), int(days))
    return admin_page(request, "usage", title=_("AI use"), report=report, periods=PERIODS, days=days)
