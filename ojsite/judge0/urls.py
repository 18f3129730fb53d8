"""As in Judge0, each route may end in a slash or not."""

from django.urls import re_path

from ojsite.judge0 import door, information, submissions

TOKEN = "[0-9a-f]{8}(?:-[0-9a-f]{4}){3}-[0-9a-f]{12}"

urlpatterns = [
    re_path("^submissions/?$", submissions.Submissions.as_view()),
    re_path("^submissions/batch/?$", submissions.Batch.as_view()),
    re_path(f"^submissions/(?P<token>{TOKEN})/?$", submissions.Submission.as_view()),
    re_path("^languages/(?P<number>[0-9]{1,9})/?$", information.Language.as_view()),
    re_path(f"^(?P<name>{'|'.join(information.REPLIES)})/?$", information.Information.as_view()),
    re_path("^(?:authenticate|authorize)/?$", information.Admitted.as_view()),
    re_path("", door.no_route),
]
