"""The teachers' door: Django's admin, with pages of our own for writing problems and reading submissions."""

from importlib import import_module

from allauth.account.decorators import secure_admin_login
from django.apps import apps
from django.contrib import admin
from django.utils.translation import gettext_lazy

from ojsite.admin import (
    appeals,
    documents,
    faults,
    operations,
    problems,
    prompts,
    referrals,
    submissions,
    traces,
    usage,
    users,
)

__all__ = ["documents", "operations", "problems", "prompts", "referrals", "submissions", "traces", "usage", "users"]

# These apps register their tables when they are discovered, which is after us.
for label in ("auth", "account", "socialaccount", "knox"):
    app = apps.get_app_config(label)
    import_module(f"{app.name}.admin")
    admin.site.unregister([model for model in app.get_models() if admin.site.is_registered(model)])

admin.site.site_header = admin.site.site_title = "Assay"
admin.site.index_title = gettext_lazy("Teaching")
admin.site.enable_nav_sidebar = False
admin.site.index = referrals.on_front_page(admin.site.index)  # type: ignore[method-assign]
admin.site.index = appeals.on_front_page(admin.site.index)  # type: ignore[method-assign]
admin.site.index = faults.on_front_page(admin.site.index)  # type: ignore[method-assign]
# The site has one sign-in page, with its rate limits.
admin.site.login = secure_admin_login(admin.site.login)  # type: ignore[method-assign]
