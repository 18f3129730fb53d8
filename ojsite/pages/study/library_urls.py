from django.urls import path

from ojsite.pages.study import library

urlpatterns = [
    path("study/library/", library.library, name="knowledge"),
    path("study/library/<int:pk>/", library.document, name="document"),
]
