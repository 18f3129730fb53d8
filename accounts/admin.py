"""The admin's own sign-in form has no rate limit, so its visitors are sent to the site's."""

from allauth.account.decorators import secure_admin_login
from django.contrib import admin

admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
