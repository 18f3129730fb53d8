"""Users, for whoever runs the site."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin as DjangoUserAdmin
from django.core.exceptions import PermissionDenied, ValidationError
from django.db import transaction
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, gettext_noop, pgettext_lazy

from accounts.details import zone_field
from accounts.models import User
from ojsite.admin.base import RoleAdmin
from ojsite.own_data.deleting import delete_account, why_needed

ACCESS = ("role", "is_superuser", "is_active")
SUPERUSER_HELP = gettext_noop("Runs the site: manages users, and sees every problem and submission.")


@admin.register(User)
class UserAdmin(RoleAdmin, DjangoUserAdmin):
    list_display = ("username", "email", *ACCESS, "last_login")
    list_filter = ACCESS
    lookups = tuple(f"{name}__exact" for name in ACCESS)
    filter_horizontal = ()
    fieldsets = (
        (None, {"fields": ("username", "password", "first_name", "last_name", "email", "time_zone", "locale")}),
        (pgettext_lazy("of a user", "Access"), {"fields": ACCESS}),
        (gettext_lazy("Dates"), {"fields": ("date_joined", "last_login")}),
    )
    add_fieldsets = ((None, {"fields": ("username", "role", "password1", "password2")}),)

    def admits(self, user: User) -> bool:
        return user.is_superuser

    def get_readonly_fields(self, request: HttpRequest, obj: Any = None) -> tuple[str, ...]:
        if obj is None:
            return ()
        # The name and address are what allauth signs in and resets passwords by; it keeps its own record of addresses.
        fixed = ("username", "email", "date_joined", "last_login")
        # Nobody takes away their own access, so the site always keeps a superuser.
        return (*fixed, *ACCESS) if obj == request.user else fixed

    def formfield_for_dbfield(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "is_superuser":
            kwargs["help_text"] = _(SUPERUSER_HELP)
        if db_field.name == "time_zone":
            return zone_field()
        return super().formfield_for_dbfield(db_field, request, **kwargs)

    def get_deleted_objects(self, objs: Any, request: HttpRequest) -> tuple[list[Any], dict[str, int], set[str], Any]:
        """A line for each user. Django would refuse for anyone with a submission, as those cannot be deleted singly."""
        lines, refusals = [], []
        for user in objs:
            lines.append(
                _("{user}, with their {count:,} submission(s), grades, runs and API tokens").format(
                    user=user, count=user.submission_set.count()
                )
            )
            if user == request.user:
                refusals.append(_("{user} is your own account. Another superuser can delete it.").format(user=user))
            else:
                refusals += [_("{reason} Or untick Active.").format(reason=reason) for reason in why_needed(user)]
        return lines, {str(self.opts.verbose_name_plural): len(lines)}, set(), refusals

    def delete_model(self, request: HttpRequest, obj: User) -> None:
        self.delete_queryset(request, [obj])

    def delete_queryset(self, request: HttpRequest, queryset: Any) -> None:
        """All or none. Each may pass alone, where together they are all of a course's teachers."""
        try:
            with transaction.atomic():
                for user in queryset:
                    delete_account(user)
        except ValidationError as error:
            raise PermissionDenied(" ".join(error.messages)) from None
