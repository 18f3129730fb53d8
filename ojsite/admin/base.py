"""What the admin's pages have in common. Access comes from the user's role, not from Django's permission tables."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, cast

from django.contrib import admin, messages
from django.contrib.admin.helpers import ACTION_CHECKBOX_NAME
from django.core.exceptions import BadRequest, ValidationError
from django.db.models import Model
from django.http import HttpRequest, HttpResponse
from django.template.response import TemplateResponse
from django.utils.text import capfirst

from accounts.models import User
from judge.errors import TooMany, Unavailable


def teacher_of(request: HttpRequest) -> User:
    """The admin lets nobody else as far as a view."""
    return cast(User, request.user)


def admin_page(request: HttpRequest, template: str, **context: Any) -> TemplateResponse:
    return TemplateResponse(request, f"admin/authoring/{template}.html", admin.site.each_context(request) | context)


@contextmanager
def telling_refusal(request: HttpRequest, *opening: str) -> Iterator[None]:
    """An action's refusal becomes a message on the next page."""
    try:
        yield
    except (ValidationError, TooMany, Unavailable) as error:
        messages.error(request, " ".join([*opening, *getattr(error, "messages", [str(error)])]))


class RoleAdmin(admin.ModelAdmin):
    """Open to all teachers, so a subclass must narrow `get_queryset` to the rows that this one may see."""

    lookups: tuple[str, ...] = ()  # those that the list's filters put into the address
    list_per_page = 50
    show_facets = admin.ShowFacets.NEVER

    def admits(self, user: User) -> bool:
        return user.is_teacher

    def has_module_permission(self, request: HttpRequest) -> bool:
        return isinstance(request.user, User) and self.admits(request.user)

    def has_view_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return self.has_module_permission(request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return self.has_module_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return self.has_module_permission(request)

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return self.has_module_permission(request)

    def lookup_allowed(self, lookup: str, value: Any, request: HttpRequest | None = None) -> bool:
        # By default any column can be filtered on, and so be read letter by letter: a hidden test's output, say.
        return lookup in self.lookups

    def changelist_view(self, request: HttpRequest, extra_context: dict[str, Any] | None = None) -> HttpResponse:
        if any("\0" in value for _, values in request.GET.lists() for value in values):
            raise BadRequest("A search or filter holds a NUL character.")
        if not all(re.fullmatch("[0-9]{1,18}", pk) for pk in request.POST.getlist(ACTION_CHECKBOX_NAME)):
            raise BadRequest("A selected row has no valid id.")
        title = capfirst(self.opts.verbose_name_plural)
        return super().changelist_view(request, {"title": title, **(extra_context or {})})


class ReadOnlyAdmin(RoleAdmin):
    """Its rows change only through actions, never through Django's forms."""

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Model | None = None) -> bool:
        return False
