"""Where Assay departs from allauth's behaviour."""

import logging
from typing import Any
from urllib.parse import urlsplit

from allauth.account.adapter import DefaultAccountAdapter
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

log = logging.getLogger(__name__)

UNSAID = {"account/messages/logged_in.txt", "account/messages/logged_out.txt"}  # the page's header shows both


class Adapter(DefaultAccountAdapter):
    error_messages = DefaultAccountAdapter.error_messages | {
        "username_password_mismatch": gettext_lazy("The username or the password is wrong."),
        "email_password_mismatch": gettext_lazy("The email address or the password is wrong."),
        "too_many_login_attempts": gettext_lazy("Too many wrong passwords. Try again in five minutes."),
    }

    def get_reset_password_from_key_url(self, key: str) -> str:
        # The request's Host header is for its sender to choose, and this link opens an account.
        return settings.OJ_SITE_URL + urlsplit(super().get_reset_password_from_key_url(key)).path

    def send_mail(self, template_prefix: str, email: str, context: dict[str, Any]) -> None:
        try:
            super().send_mail(template_prefix, email, context)
        except OSError as error:
            log.error("The mail server of OJ_EMAIL_URL did not take a mail: %s", error)
            messages.error(self.request, _("The mail could not be sent. Try again later, or ask a teacher."))

    def add_message(
        self, request: HttpRequest, level: int, message_template: str | None = None, *args: Any, **kwargs: Any
    ) -> None:
        if message_template not in UNSAID:
            super().add_message(request, level, message_template, *args, **kwargs)
