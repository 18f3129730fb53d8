from django.contrib import admin
from django.http import Http404
from django.urls import include, path, re_path
from django.views.defaults import page_not_found

from ojsite.health import healthz, metrics

handler400 = "ojsite.outages.bad_request"
handler500 = "ojsite.outages.server_error"

urlpatterns = [
    path("api/v1/", include("ojsite.api.urls")),
    path("judge0/", include("ojsite.judge0.urls")),
    path("healthz", healthz, name="healthz"),
    path("metrics", metrics, name="metrics"),
    # The admin's "view on site" shortcut looks up any row by its id, past the visibility rule. Nothing links to it.
    re_path("^admin/r/", page_not_found, {"exception": Http404()}),
    path("admin/", admin.site.urls),
    path("", include("ojsite.pages.urls")),
]
