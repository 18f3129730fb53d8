from django.contrib import admin
from django.urls import include, path

from ojsite.health import healthz

urlpatterns = [
    path("api/v1/", include("ojsite.api.urls")),
    path("healthz", healthz),
    path("admin/", admin.site.urls),
    path("", include("ojsite.pages.urls")),
]
